package dev.berth.benchmarks.allocate;

import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import java.util.SplittableRandom;

/**
 * Fixed buffers with a place between each two, of which half stay holes. A step empties a random
 * place and fills one, so that best fit always chooses among the same number of equal holes.
 */
final class EqualHoles implements AutoCloseable {
  /** Too large for the caches, so that every request reaches the strategy. */
  private static final int SIZE = 64 << 10;

  private static final int PERIOD = 1 << 16;

  private final int holes;
  private final Slots fixed;
  private final Slots moving;
  private final int[] victims;
  private int steps;

  /** Steps pick among the first {@code busy} of the buffers that can change places. */
  EqualHoles(Subject subject, int holes, int busy) {
    this.holes = holes;
    this.fixed = subject.slots(2 * holes);
    this.moving = subject.slots(2 * holes);
    this.victims = new SplittableRandom(0).ints(PERIOD, 0, busy).toArray();
    for (int i = 0; i < 2 * holes; i++) {
      moving.allocate(i, SIZE);
      fixed.allocate(i, SIZE);
    }
    for (int i = holes; i < 2 * holes; i++) {
      moving.release(i);
    }
  }

  void step() {
    int victim = victims[steps++ & (PERIOD - 1)];
    moving.release(victim);
    moving.allocate(victim, SIZE);
  }

  @Override
  public void close() {
    for (int i = 0; i < holes; i++) {
      moving.release(i);
      fixed.release(i);
      fixed.release(holes + i);
    }
  }
}
