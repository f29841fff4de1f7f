package dev.berth.benchmarks.allocate;

import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Fixed buffers with a place between each two, of which half stay holes. The busy places are
 * emptied in random order and then filled again, so best fit always chooses among many equal holes.
 */
final class EqualHoles implements AutoCloseable {
  /** Too large for the caches, so that every request reaches the strategy. */
  private static final int SIZE = 64 << 10;

  private final int holes;
  private final Slots fixed;
  private final Slots moving;
  private final int[] order;

  /** How far a round of releases and then allocations has got. */
  private int done;

  EqualHoles(Subject subject, int holes, int busy) {
    this.holes = holes;
    this.fixed = subject.slots(2 * holes);
    this.moving = subject.slots(2 * holes);
    List<Integer> places = new ArrayList<>(IntStream.range(0, busy).boxed().toList());
    Collections.shuffle(places, new SplittableRandom(0));
    this.order = places.stream().mapToInt(Integer::intValue).toArray();
    for (int i = 0; i < 2 * holes; i++) {
      moving.allocate(i, SIZE);
      fixed.allocate(i, SIZE);
    }
    for (int i = holes; i < 2 * holes; i++) {
      moving.release(i);
    }
  }

  /** Makes two calls, which on average are a release and an allocation, as in {@link Churn}. */
  void step() {
    advance();
    advance();
  }

  @Override
  public void close() {
    while (done != 0) {
      advance();
    }
    for (int i = 0; i < holes; i++) {
      moving.release(i);
      fixed.release(i);
      fixed.release(holes + i);
    }
  }

  private void advance() {
    if (done < order.length) {
      moving.release(order[done]);
    } else {
      moving.allocate(done - order.length, SIZE);
    }
    done = done + 1 == 2 * order.length ? 0 : done + 1;
  }
}
