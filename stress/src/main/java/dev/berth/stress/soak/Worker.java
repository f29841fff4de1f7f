package dev.berth.stress.soak;

import static dev.berth.stress.soak.Repertoire.despiteFaults;

import dev.berth.Buffer;
import dev.berth.Stream;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** An application thread: does everything to buffers, and checks their bytes against a model. */
final class Worker implements Actor {
  private final World world;
  private final Dice dice;
  private final Stock stock;
  private final PinWork pins;
  private final StreamWork streams;
  private final Repertoire operations;

  Worker(String name, World world, Dice dice) {
    this.world = world;
    this.dice = dice;
    this.stock = new Stock(name, world, dice);
    this.pins = new PinWork(stock, dice);
    this.streams = new StreamWork(world, dice);
    this.operations =
        new Repertoire(Tally.OPERATIONS, world.tally)
            .add(120, "allocate", stock::allocate)
            .add(120, "allocate with choices", () -> stock.allocateWithChoices(streams.stream()))
            .add(20, "allocate contiguous", stock::allocateContiguous)
            .add(20, "allocate in a child", stock::allocateInTask)
            .add(10, "allocate in an arena", stock::allocateInArena)
            .add(100, "release", stock::release)
            .add(20, "transfer", stock::transfer)
            .add(20, "change counts", () -> stock.withView(this::changeCounts))
            .add(80, "read", () -> stock.withView(Mirror::verify))
            .add(40, "write", () -> stock.withView(this::write))
            .add(20, "fill", () -> stock.withView(this::fill))
            .add(40, "copy", () -> copy(null))
            .add(80, "copy on a stream", () -> copy(streams.stream()))
            .add(60, "pin", () -> stock.withView(view -> pins.useSegment(view, false)))
            .add(2, "pin shared", () -> stock.withView(view -> pins.useSegment(view, true)))
            .add(20, "pin several", pins::pinSeveral)
            .add(20, "pin for long", pins::pinForLong)
            .add(80, "launch under a fence", () -> stock.withView(streams::launch))
            .add(4, "launch and spill", () -> stock.withView(streams::launchUnderPlainPin))
            .add(4, "synchronize a stream", streams::synchronize)
            .add(2, "close a stream", streams::close)
            .add(20, "share", this::share)
            .add(60, "read shared", this::readShared)
            .add(1, "reclaim", stock::reclaim);
  }

  @Override
  public void step() {
    racingClears(() -> operations.runOne(dice));
    while (stock.isOverfull()) {
      racingClears(stock::release);
    }
    if (Thread.interrupted()) {
      world.tally.count(Tally.FAULTS, "interrupts");
    }
  }

  @Override
  public void finish() {
    while (pins.hasLongPins()) {
      pins.endLongPin();
    }
    stock.forgetCleared();
    while (!stock.isEmpty()) {
      Mirror last = stock.take();
      last.verify();
      last.release();
    }
    streams.close();
    stock.closeAccounts();
  }

  /** A dead handle throws, which is right only if a clear can have killed it. */
  private void racingClears(Runnable work) {
    long[] before = world.sites.stream().mapToLong(Site::now).toArray();
    stock.forgetCleared();
    try {
      work.run();
    } catch (IllegalStateException e) {
      for (int i = 0; i < before.length; i++) {
        if (world.sites.get(i).wasClearedSince(before[i])) {
          world.tally.count(Tally.REFUSALS, "cleared meanwhile");
          return;
        }
      }
      throw e;
    }
  }

  private void changeCounts(Mirror view) {
    Buffer buffer = view.buffer();
    int count = buffer.refCount();
    buffer.retain(3).release(2);
    buffer.setRefCount(count + 2);
    if (buffer.release() || buffer.release(1)) {
      throw new AssertionError(buffer + " lost a count");
    }
  }

  private void write(Mirror view) {
    int offset = dice.below(view.size() + 1);
    view.write(offset, dice.bytes(dice.below(view.size() - offset + 1)));
  }

  private void fill(Mirror view) {
    byte value = dice.value();
    despiteFaults(() -> view.buffer().fill(value));
    view.expected().fill(value);
  }

  /** One in four copies is within a buffer, where the ranges can overlap. */
  private void copy(@Nullable Stream stream) {
    Mirror to = stock.any();
    Mirror from = dice.oneIn(4) ? to : stock.any();
    int length = dice.below(Math.min(from.size(), to.size()) + 1);
    int source = dice.below(from.size() - length + 1);
    int target = dice.below(to.size() - length + 1);
    despiteFaults(
        () -> {
          if (stream == null) {
            from.buffer().copyTo(source, to.buffer(), target, length);
          } else {
            from.buffer().copyTo(source, to.buffer(), target, length, stream);
          }
        });
    MemorySegment.copy(from.expected(), source, to.expected(), target, length);
  }

  private void share() {
    Mirror evicted = world.shared.getAndSet(dice.below(world.shared.length()), stock.take());
    if (evicted != null) {
      evicted.release();
    }
  }

  /** The retain races the last release by another thread, and must fail or keep the bytes. */
  private void readShared() {
    Mirror mirror = world.shared.get(dice.below(world.shared.length()));
    if (mirror == null || !tryRetain(mirror.buffer())) {
      return;
    }
    try {
      if (dice.oneIn(2)) {
        mirror.buffer().pin().close();
      }
      mirror.verify();
    } finally {
      mirror.release();
    }
  }

  private static boolean tryRetain(Buffer buffer) {
    try {
      buffer.retain();
      return true;
    } catch (IllegalStateException released) {
      return false;
    }
  }
}
