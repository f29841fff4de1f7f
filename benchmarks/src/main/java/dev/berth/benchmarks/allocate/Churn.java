package dev.berth.benchmarks.allocate;

import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import java.util.SplittableRandom;

/** One thread's live buffers, of which each step replaces a random one with one of a new size. */
public final class Churn implements AutoCloseable {
  /** Unused elements around what a step writes, so that two churns never share a cache line. */
  private static final int PAD = 32;

  private final Slots slots;
  private final int live;

  // Drawn ahead, so that random numbers are not part of the time.
  private final int[] victims;
  private final int[] sizes;
  private final int[] steps = new int[PAD + 1 + PAD];

  /** Allocates the live buffers. Every subject gets the same steps for the same seed. */
  public Churn(Subject subject, SizeMix mix, int live, long seed) {
    var random = new SplittableRandom(seed);
    int period = Math.max(1 << 14, 8 * Integer.highestOneBit(live));
    this.slots = subject.slots(PAD + live + PAD);
    this.live = live;
    this.victims = random.ints(period, PAD, PAD + live).toArray();
    this.sizes = mix.draw(period, random);
    for (int slot = 0; slot < live; slot++) {
      slots.allocate(PAD + slot, sizes[slot]);
    }
  }

  /** Releases one buffer and allocates one. */
  public void step() {
    int step = steps[PAD]++ & (victims.length - 1);
    int victim = victims[step];
    int size = sizes[step];
    slots.release(victim);
    slots.allocate(victim, size);
  }

  @Override
  public void close() {
    for (int slot = 0; slot < live; slot++) {
      slots.release(PAD + slot);
    }
  }
}
