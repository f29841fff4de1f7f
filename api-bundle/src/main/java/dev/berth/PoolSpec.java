package dev.berth;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a pool. Immutable: each method with a parameter returns a changed copy, and
 * throws {@link IllegalArgumentException} for a value that can never be right.
 */
public final class PoolSpec {
  private static final Pattern DEVICE_NAME = Pattern.compile("[^\\s:,]+:\\d+");

  private final String name;
  private final List<String> devices;
  private final String strategy;
  private final long limit;
  private final long maxReserved;
  private final Map<String, String> options;

  private PoolSpec(
      String name,
      List<String> devices,
      String strategy,
      long limit,
      long maxReserved,
      Map<String, String> options) {
    this.name = name;
    this.devices = devices;
    this.strategy = strategy;
    this.limit = limit;
    this.maxReserved = maxReserved;
    this.options = options;
  }

  /**
   * Starts from the defaults: on {@code cpu:0}, strategy {@code expandable}, no caps.
   *
   * @param name not blank, and without {@code /}
   */
  public static PoolSpec named(String name) {
    if (name.contains("/")) {
      throw new IllegalArgumentException(
          "A pool's name is '" + name + "', but must have no '/', which separates allocators");
    }
    return new PoolSpec(
        notBlank("A pool's name", name),
        List.of("cpu:0"),
        "expandable",
        Allocator.UNLIMITED,
        Allocator.UNLIMITED,
        Map.of());
  }

  /**
   * Lists the devices that the pool may use, best first. It uses the first that is present, and
   * never one that is not listed.
   */
  public PoolSpec on(String... devices) {
    if (devices.length == 0) {
      throw new IllegalArgumentException("A pool needs at least one device, such as cpu:0");
    }
    for (String device : devices) {
      if (!DEVICE_NAME.matcher(device).matches()) {
        throw new IllegalArgumentException(
            "Unknown device '" + device + "': devices are named kind:index, such as cpu:0");
      }
    }
    List<String> distinct = Arrays.stream(devices).distinct().toList();
    return new PoolSpec(name, distinct, strategy, limit, maxReserved, options);
  }

  /** Chooses the strategy that places the pool's buffers. */
  public PoolSpec strategy(String strategy) {
    return new PoolSpec(
        name, devices, notBlank("A strategy's name", strategy), limit, maxReserved, options);
  }

  /** Returns the strategy's name. */
  public String strategy() {
    return strategy;
  }

  /** Caps the live bytes as requested, spilled ones included. */
  public PoolSpec limit(long bytes) {
    return new PoolSpec(name, devices, strategy, notNegative("limit", bytes), maxReserved, options);
  }

  /** Returns the cap on live bytes, or {@link Allocator#UNLIMITED}. */
  public long limit() {
    return limit;
  }

  /**
   * Caps what the pool takes from its device. During a hot swap the cap applies to the old and the
   * new generation separately, so that a full pool can move.
   */
  public PoolSpec maxReserved(long bytes) {
    return new PoolSpec(name, devices, strategy, limit, notNegative("maxReserved", bytes), options);
  }

  /** Returns the cap on reserved bytes, or {@link Allocator#UNLIMITED}. */
  public long maxReserved() {
    return maxReserved;
  }

  /**
   * Sets an option of the strategy, or one of these, which every pool has. Options are checked when
   * the pool is created.
   *
   * <table>
   *   <caption>Options of every pool</caption>
   *   <tr><th>Key<th>Default<th>Meaning
   *   <tr><td>{@code spill}<td>false<td>make room by spilling the buffers used longest ago
   *   <tr><td>{@code spill-host-limit}<td>unlimited<td>host memory for spilled buffers; the rest
   *       goes to a file
   *   <tr><td>{@code spill-directory}<td>{@code java.io.tmpdir}<td>where that file is
   *   <tr><td>{@code zero-on-reuse}<td>false<td>zero every new buffer, for pools that tenants share
   *   <tr><td>{@code cache}<td>true<td>keep small released blocks in front of the pool's lock
   *   <tr><td>{@code confined}<td>false<td>skip that lock; only the creating thread may use the pool
   *   <tr><td>{@code leak-sampling}<td>0<td>watch one buffer in so many for leaks; 0 watches none
   *   <tr><td>{@code debug}<td>false<td>record where each buffer is allocated, retained and released
   * </table>
   */
  public PoolSpec option(String key, String value) {
    Map<String, String> changed = new TreeMap<>(options);
    changed.put(notBlank("An option's key", key), requireNonNull(value, "value"));
    return new PoolSpec(
        name, devices, strategy, limit, maxReserved, Collections.unmodifiableMap(changed));
  }

  /** Returns the pool's name. */
  public String name() {
    return name;
  }

  /** Returns the devices that the pool may use, best first. */
  public List<String> devices() {
    return devices;
  }

  /** Returns the options that were set, by key. */
  public Map<String, String> options() {
    return options;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PoolSpec that
        && name.equals(that.name)
        && devices.equals(that.devices)
        && strategy.equals(that.strategy)
        && limit == that.limit
        && maxReserved == that.maxReserved
        && options.equals(that.options);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, devices, strategy, limit, maxReserved, options);
  }

  @Override
  public String toString() {
    return "%s on %s (%s, limit %s, maxReserved %s, options %s)"
        .formatted(
            name, devices, strategy, Sizes.format(limit), Sizes.format(maxReserved), options);
  }

  private static String notBlank(String what, String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException(what + " must not be blank");
    }
    return text;
  }

  private static long notNegative(String what, long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException(what + " is " + bytes + ", but must be 0 or more bytes");
    }
    return bytes;
  }
}
