package dev.berth.core.pool;

import dev.berth.core.device.Driver;
import dev.berth.core.device.Generation;
import dev.berth.core.report.Flight;
import dev.berth.spi.Option;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a placer and its device: enforces {@code maxReserved}, counts the calls, and knows
 * what is held, so that the core can draw it and can return what a placer forgets. Guarded by the
 * heap's lock.
 */
final class Meter implements PlacerContext {
  private final PoolCore pool;
  private final Generation generation;
  private final Driver driver;
  private final Map<String, String> options;
  private final @Nullable MeteredPages pages;
  private final Set<Region> regions = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Regions that the placer gave back, but the device failed to free. */
  private final List<Region> owed = new ArrayList<>();

  private long reservedBytes;
  private long leastCap;

  Meter(PoolCore pool, Generation generation, Map<String, String> options) {
    this.pool = pool;
    this.generation = generation;
    this.driver = generation.driver();
    this.options = options;
    this.pages =
        driver
            .capability(VirtualMemory.class)
            .map(memory -> new MeteredPages(this, memory, driver.guard()))
            .orElse(null);
  }

  @Override
  public <T> T option(Option<T> option) {
    return option.valueIn(options);
  }

  @Override
  public @Nullable Region allocate(long size, long alignment) {
    if (size <= 0 || Long.bitCount(alignment) != 1) {
      throw new IllegalArgumentException("Cannot allocate " + size + " bytes at " + alignment);
    }
    if (size > largestAllocation()) {
      return null;
    }
    Region region = grow(size, () -> driver.allocate(size, Math.max(alignment, alignment())));
    if (region != null) {
      regions.add(region);
    }
    return region;
  }

  @Override
  public void free(Region region) {
    if (!regions.remove(region)) {
      throw new IllegalArgumentException(region + " is not held by this placer");
    }
    if (!tryFree(region)) {
      owed.add(region);
    }
  }

  @Override
  public Optional<VirtualMemory> virtualMemory() {
    return Optional.ofNullable(pages);
  }

  @Override
  public long alignment() {
    return driver.traits().alignment();
  }

  @Override
  public long totalBytes() {
    return driver.traits().totalBytes();
  }

  @Override
  public long availableBytes() {
    return Math.min(roomUnderCap(), driver.freeBytes());
  }

  @Override
  public long largestAllocation() {
    return driver.traits().largestAllocation();
  }

  long reservedBytes() {
    return reservedBytes;
  }

  /** Returns whether the cap was lowered below what is held. */
  boolean isOverCap() {
    return reservedBytes > cap();
  }

  void allowUpTo(long bytes) {
    leastCap = bytes;
  }

  /** Returns what is held, without the blocks in it. */
  List<Area> areas() {
    List<Area> areas = new ArrayList<>();
    regions.forEach(region -> areas.add(new Area(region, 0, region.size(), 0, List.of())));
    owed.forEach(region -> areas.add(new Area(region, 0, region.size(), 0, List.of())));
    if (pages != null) {
      areas.addAll(pages.areas());
    }
    return areas;
  }

  /** Tries again to free what the device failed to. */
  void payDebts() {
    owed.removeIf(this::tryFree);
  }

  /** Returns everything that is still held. */
  void close() {
    if (pages != null) {
      pages.close();
    }
    payDebts();
    List.copyOf(regions).forEach(this::free);
    payDebts();
    count(-reservedBytes);
  }

  /** Makes a call that takes {@code size} bytes unless it returns null, if the cap allows. */
  <T> @Nullable T grow(long size, Supplier<@Nullable T> call) {
    if (size > roomUnderCap()) {
      return null;
    }
    Flight.Span event = Flight.GROWTH.begin();
    countCall();
    T taken = call.get();
    if (taken != null) {
      count(size);
    }
    event.finish(pool.name(), generation.name(), size, taken != null ? "granted" : "refused");
    return taken;
  }

  void countCall() {
    pool.counters().calledDevice();
  }

  void count(long change) {
    reservedBytes += change;
    pool.counters().reserved(change);
  }

  private long roomUnderCap() {
    return Math.max(0, cap() - reservedBytes);
  }

  private long cap() {
    return Math.max(leastCap, pool.settings().spec().maxReserved());
  }

  private boolean tryFree(Region region) {
    long size = region.size();
    countCall();
    boolean freed = driver.tryFree(region);
    if (freed) {
      count(-size);
    }
    return freed;
  }
}
