package dev.berth.stress.soak;

import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.spi.Device;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.osgi.framework.ServiceRegistration;

/** Replaces devices and strategies under the pools, in every way that there is. */
final class Swapper implements Actor {
  /** Twice the grace period, so that what leaves returns now in time and now too late. */
  private static final int LONGEST_PAUSE_MILLIS = 100;

  private final World world;
  private final Container container;
  private final Dice dice;
  private final Repertoire swaps;
  private final Map<Device, ServiceRegistration<Device>> registrations = new HashMap<>();

  Swapper(World world, Container container, Dice dice) {
    this.world = world;
    this.container = container;
    this.dice = dice;
    world.accelerators.forEach(device -> registrations.put(device, container.register(device, 0)));
    this.swaps =
        new Repertoire(Tally.SWAPS, world.tally)
            .add(2, "update the CPU bundle", () -> container.updateAndRefresh(Container.CPU))
            .add(1, "update the strategy bundle", () -> container.updateAndRefresh(Container.POOLS))
            .add(2, "withdraw a device", this::withdraw)
            .add(1, "outrank a device", this::outrank)
            .add(1, "drain a device", this::drain)
            .add(1, "change a pool's strategy", this::changeStrategy);
  }

  @Override
  public void step() {
    swaps.runOne(dice);
    pause();
  }

  @Override
  public void finish() {}

  private void withdraw() {
    Device device = dice.pick(world.accelerators);
    registrations.computeIfPresent(
        device,
        (_, old) -> {
          old.unregister();
          pause();
          return container.register(device, 0);
        });
  }

  private void outrank() {
    ServiceRegistration<Device> rival = container.register(dice.pick(world.accelerators), 1);
    pause();
    rival.unregister();
  }

  private void drain() {
    String device = dice.pick(World.DEVICES);
    world.admin.drain(device);
    pause();
    world.admin.undrain(device);
  }

  private void changeStrategy() {
    Pool pool = dice.pick(world.sites).pool();
    PoolSpec usual = pool.spec();
    world.admin.define(usual.strategy(dice.pick(World.STRATEGIES)));
    pause();
    world.admin.define(usual);
  }

  private void pause() {
    LockSupport.parkNanos(Duration.ofMillis(dice.below(LONGEST_PAUSE_MILLIS)).toNanos());
  }
}
