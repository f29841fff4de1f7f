package dev.berth.stress.soak;

import dev.berth.Allocator;
import dev.berth.Pool;
import dev.berth.PoolSnapshot;
import dev.berth.Registration;
import dev.berth.spi.RefCountListener;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Meddles with the pools while they are in use, and interrupts their users. */
final class Operator implements Actor {
  private static final long PAUSE_NANOS = 2_000_000;

  private final World world;
  private final Dice dice;
  private final Repertoire interventions;

  Operator(World world, Dice dice, List<Thread> workers) {
    this.world = world;
    this.dice = dice;
    this.interventions =
        new Repertoire(Tally.INTERVENTIONS, world.tally)
            .add(4, "trim", () -> pool().trim())
            .add(4, "defragment", () -> pool().defragment())
            .add(4, "spill", () -> world.admin.spill(pool().name(), 4L * dice.size()))
            .add(3, "move to a device", () -> pool().moveTo(dice.pick(World.DEVICES)))
            .add(3, "set a limit", this::setLimit)
            .add(3, "set maxReserved", this::setMaxReserved)
            .add(3, "take a snapshot", this::checkSnapshot)
            .add(2, "listen", this::listen)
            .add(1, "clear", this::clear)
            .add(8, "interrupt", () -> dice.pick(workers).interrupt());
  }

  @Override
  public void step() {
    interventions.runOne(dice);
    pause();
  }

  @Override
  public void finish() {}

  private void setLimit() {
    world.admin.setLimit(pool().name(), dice.oneIn(4) ? 8L * dice.size() : Allocator.UNLIMITED);
  }

  private void setMaxReserved() {
    world.admin.setMaxReserved(pool().name(), World.USUAL_CAP * (1 + dice.below(4)) / 4);
  }

  private void clear() {
    Site site = dice.pick(world.sites);
    site.clear(site.pool()::clear);
  }

  /** Buffers take other paths while someone listens. */
  private void listen() {
    RefCountListener listener = _ -> world.tally.count(Tally.CORE, "events");
    Registration registration = world.admin.register(listener, 0, "soak");
    pause();
    registration.close();
  }

  private void checkSnapshot() {
    for (PoolSnapshot.Segment segment : pool().snapshot().segments()) {
      long end = 0;
      for (PoolSnapshot.Piece piece : segment.pieces()) {
        end = piece.offset() == end ? end + piece.size() : -1;
      }
      if (end != segment.size()) {
        throw new AssertionError("The pieces do not cover their segment: " + segment);
      }
    }
  }

  private Pool pool() {
    return dice.pick(world.sites).pool();
  }

  private static void pause() {
    LockSupport.parkNanos(PAUSE_NANOS);
  }
}
