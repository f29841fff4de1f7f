package dev.berth.stress.device;

import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolStats;
import dev.berth.admin.Admin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** The checks that end a run. Each allows the core's background threads time to catch up. */
public final class Audit {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final Duration PERIOD = Duration.ofNanos(200_000);

  private Audit() {}

  /** Waits until there is no complaint, and fails with those that remain. */
  public static void eventuallyNone(Supplier<List<String>> complaints) {
    long began = System.nanoTime();
    for (List<String> left = complaints.get(); !left.isEmpty(); left = complaints.get()) {
      if (System.nanoTime() - began > PATIENCE.toNanos()) {
        throw new AssertionError(String.join("\n", left));
      }
      LockSupport.parkNanos(PERIOD.toNanos());
    }
  }

  /** Once every buffer, pin and stream is closed: checks that trimming leaves nothing anywhere. */
  public static void nothingIsLeft(
      MemoryManager memory, List<Pool> pools, List<StrictDevice> devices) {
    eventuallyNone(
        () -> {
          List<String> left = new ArrayList<>();
          pools.forEach(Pool::trim);
          pools.stream()
              .map(Pool::stats)
              .filter(Audit::holdsSomething)
              .forEach(stats -> left.add("A pool is not empty: " + stats));
          Admin.of(memory).allocators().stream()
              .filter(books -> books.liveBytes() != 0 || books.liveBuffers() != 0)
              .forEach(books -> left.add("Books are not at zero: " + books));
          memory.devices().stream()
              .filter(device -> device.state() != DeviceInfo.State.ACTIVE)
              .forEach(device -> left.add(device + " has not closed"));
          devices.forEach(device -> left.addAll(device.holdings()));
          return left;
        });
  }

  /** Once the manager is closed: checks that it has closed the devices. */
  public static void allAreClosed(List<StrictDevice> devices) {
    eventuallyNone(
        () ->
            devices.stream()
                .filter(device -> device.openAllocators() > 0)
                .map(device -> device.name() + " is still open")
                .toList());
  }

  /** Checks that the core has kept its side of the plugin contract, and logged no bug. */
  public static void nothingIsBroken(List<StrictDevice> devices, Warnings warnings) {
    List<String> broken = new ArrayList<>(warnings.unexplained());
    devices.forEach(device -> broken.addAll(device.breaches()));
    if (!broken.isEmpty()) {
      throw new AssertionError(String.join("\n", broken));
    }
  }

  private static boolean holdsSomething(PoolStats stats) {
    return (stats.reservedBytes() | stats.cachedBytes() | stats.spilledBytes()) != 0;
  }
}
