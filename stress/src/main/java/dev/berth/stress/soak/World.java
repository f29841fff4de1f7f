package dev.berth.stress.soak;

import dev.berth.DeviceInfo.Reach;
import dev.berth.MemoryManager;
import dev.berth.PoolSpec;
import dev.berth.admin.Admin;
import dev.berth.stress.device.Faults;
import dev.berth.stress.device.StrictDevice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** What the threads of a soak share: three devices, and two tight pools for each strategy. */
final class World {
  static final List<String> STRATEGIES =
      List.of("expandable", "best-fit", "free-list", "lru", "direct");
  static final List<String> DEVICES = List.of("gpu:0", "npu:0", "cpu:0");
  static final long USUAL_CAP = 4 << 20;

  private static final long CAPACITY = 8 << 20;

  final Tally tally = new Tally();
  final Faults faults = new Faults();
  final MemoryManager memory;
  final Admin admin;
  final List<Site> sites = new ArrayList<>();

  final List<StrictDevice> accelerators =
      List.of(
          new StrictDevice(
              new StrictDevice.Model("gpu:0", CAPACITY, 256, Reach.NONE, true), faults),
          new StrictDevice(
              new StrictDevice.Model("npu:0", CAPACITY, 32, Reach.MAPPED, false), faults));

  /** Buffers that nobody writes any more. Any thread reads them; whoever evicts one releases it. */
  final AtomicReferenceArray<@Nullable Mirror> shared = new AtomicReferenceArray<>(8);

  World(MemoryManager memory, Admin admin) {
    this.memory = memory;
    this.admin = admin;
    for (String strategy : STRATEGIES) {
      open(PoolSpec.named("tight-" + strategy).strategy(strategy));
      open(
          PoolSpec.named("spilling-" + strategy)
              .strategy(strategy)
              .option("spill", "true")
              .option("spill-host-limit", "1MiB"));
    }
  }

  /** Each pool prefers another device, and may use them all. */
  private void open(PoolSpec spec) {
    List<String> devices = new ArrayList<>(DEVICES);
    Collections.rotate(devices, sites.size());
    PoolSpec placed = spec.on(devices.toArray(String[]::new)).maxReserved(USUAL_CAP);
    sites.add(new Site(admin.define(placed)));
  }
}
