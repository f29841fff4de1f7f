package dev.berth.core.pool;

import dev.berth.Allocator;
import dev.berth.PoolSpec;
import dev.berth.core.plugin.Plugin;
import dev.berth.core.plugin.Registry;
import dev.berth.spi.Option;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pool's spec with the core's own options read.
 *
 * @param spec the settings as given
 * @param spills whether room may be made by spilling
 * @param spillHostLimit the host memory that spilled buffers may take
 * @param spillDirectory where the spill file is created
 * @param zeroes whether every new buffer is zeroed
 * @param caches whether small blocks may be cached
 * @param confined whether one thread alone uses the pool
 * @param leakSampling one in how many buffers is watched for leaks, or 0
 * @param debug whether every buffer keeps a history
 */
public record Settings(
    PoolSpec spec,
    boolean spills,
    long spillHostLimit,
    Path spillDirectory,
    boolean zeroes,
    boolean caches,
    boolean confined,
    int leakSampling,
    boolean debug) {

  // PoolSpec.option describes these.
  private static final Option<Boolean> SPILL = Option.flag("spill", false, "");
  private static final Option<Long> SPILL_HOST_LIMIT =
      Option.size("spill-host-limit", Allocator.UNLIMITED, "");
  private static final Option<Path> SPILL_DIRECTORY =
      Option.<Path>of(
              "spill-directory", Path.of(System.getProperty("java.io.tmpdir")), "", Path::of)
          .where(Files::isDirectory, "an existing directory");
  private static final Option<Boolean> ZERO = Option.flag("zero-on-reuse", false, "");
  private static final Option<Boolean> CACHE = Option.flag("cache", true, "");
  private static final Option<Boolean> CONFINED = Option.flag("confined", false, "");
  private static final Option<Integer> LEAK_SAMPLING =
      Option.integer("leak-sampling", 0, 0, Integer.MAX_VALUE, "");
  private static final Option<Boolean> DEBUG = Option.flag("debug", false, "");
  private static final List<String> KEYS =
      List.of(SPILL, SPILL_HOST_LIMIT, SPILL_DIRECTORY, ZERO, CACHE, CONFINED, LEAK_SAMPLING, DEBUG)
          .stream()
          .map(Option::key)
          .toList();

  /**
   * Reads and checks a spec.
   *
   * @param strategy the strategy that it names, or null to leave that one's options unchecked
   */
  public static Settings of(PoolSpec spec, @Nullable Plugin strategy) {
    Map<String, String> options = spec.options();
    if (strategy != null) {
      List<String> known = new ArrayList<>(KEYS);
      for (Option<?> option : strategy.options()) {
        option.valueIn(options);
        known.add(option.key());
      }
      for (String key : options.keySet()) {
        if (!known.contains(key)) {
          throw Registry.unknown(spec.strategy() + " option", key, known);
        }
      }
    }
    return new Settings(
        spec,
        SPILL.valueIn(options),
        SPILL_HOST_LIMIT.valueIn(options),
        SPILL_DIRECTORY.valueIn(options),
        ZERO.valueIn(options),
        CACHE.valueIn(options),
        CONFINED.valueIn(options),
        LEAK_SAMPLING.valueIn(options),
        DEBUG.valueIn(options));
  }

  /** Returns these settings for a spec that has the same options. */
  public Settings withSpec(PoolSpec changed) {
    return new Settings(
        changed,
        spills,
        spillHostLimit,
        spillDirectory,
        zeroes,
        caches,
        confined,
        leakSampling,
        debug);
  }

  /** Returns whether a heap that was opened with the other settings would be opened alike now. */
  boolean shapesHeapsLike(Settings other) {
    return zeroes == other.zeroes
        && caches == other.caches
        && strategyOptions().equals(other.strategyOptions());
  }

  private Map<String, String> strategyOptions() {
    Map<String, String> options = new HashMap<>(spec.options());
    KEYS.forEach(options::remove);
    return options;
  }
}
