package dev.berth.stress.soak;

import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.admin.Admin;
import dev.berth.stress.device.Audit;
import dev.berth.stress.device.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.osgi.framework.BundleException;

/**
 * One soak. The seed fixes each thread's dice; how the threads interleave is up to the machine.
 *
 * @param seed where the dice start
 * @param workers how many application threads there are; every second one is virtual
 */
record Soak(long seed, int workers) {
  /**
   * Runs until {@code isOver} says so, and returns the counts.
   *
   * @param storage an empty folder for the container
   * @throws AssertionError for a changed byte, a hang, an unexpected error, or anything left behind
   */
  Tally run(Path storage, Predicate<Tally> isOver) throws BundleException, IOException {
    try (Warnings warnings = new Warnings()) {
      // A failed soak leaves the container running, since closing it could hang as well.
      Container container = new Container(storage);
      World world =
          new World(container.service(MemoryManager.class), container.service(Admin.class));
      SplittableRandom random = new SplittableRandom(seed);
      Cast cast = cast(world, container, random);
      world.faults.failWhen(new RareFaults(world.tally, random.split()));
      cast.play(
          () -> {
            Audit.nothingIsBroken(world.accelerators, warnings);
            return isOver.test(world.tally);
          },
          world.faults::stop);

      audit(world, container);
      container.close();
      Audit.allAreClosed(world.accelerators);
      Audit.nothingIsBroken(world.accelerators, warnings);
      return world.tally;
    }
  }

  private Cast cast(World world, Container container, SplittableRandom random) {
    Cast cast = new Cast();
    List<Thread> users = new ArrayList<>();
    for (int i = 0; i < workers; i++) {
      String name = "worker-" + i;
      Thread.Builder kind = i % 2 == 0 ? Thread.ofPlatform().daemon() : Thread.ofVirtual();
      users.add(cast.add(kind.name(name), new Worker(name, world, new Dice(random.split()))));
    }
    cast.add(
        Thread.ofPlatform().daemon().name("operator"),
        new Operator(world, new Dice(random.split()), users));
    cast.add(
        Thread.ofPlatform().daemon().name("swapper"),
        new Swapper(world, container, new Dice(random.split())));
    return cast;
  }

  private static void audit(World world, Container container) {
    for (int slot = 0; slot < world.shared.length(); slot++) {
      Mirror last = world.shared.get(slot);
      if (last != null && !last.wasCleared()) {
        last.verify();
        last.release();
      }
    }
    List<Pool> pools = world.sites.stream().map(Site::pool).toList();
    Audit.nothingIsLeft(world.memory, pools, world.accelerators);
    // The CPU's free bytes are the host budget's, which spilled buffers share.
    Audit.eventuallyNone(
        () ->
            world.memory.devices().stream()
                .filter(device -> device.freeBytes() != device.totalBytes())
                .map(DeviceInfo::name)
                .map(name -> name + " has not got all its memory back")
                .toList());
    Audit.eventuallyNone(
        () -> {
          long loaders = container.survivingLoaders();
          return loaders == 0 ? List.of() : List.of(loaders + " old class loaders are still held");
        });
    for (Pool pool : pools) {
      world.tally.add(Tally.CORE, "moves", pool.stats().movedBuffers());
      world.tally.add(Tally.CORE, "bytes moved", pool.stats().movedBytes());
      world.tally.add(Tally.CORE, "bytes written to spill files", pool.stats().spillWrittenBytes());
    }
  }
}
