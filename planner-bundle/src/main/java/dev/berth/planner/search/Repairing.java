package dev.berth.planner.search;

import dev.berth.planner.exact.ExactSearch;
import dev.berth.planner.exact.ExactSearch.Verdict;
import dev.berth.planner.exact.Overlaps;
import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.util.SplittableRandom;

/**
 * Lowers a layout peak by peak: takes a buffer that sticks out above a target, and solves the
 * {@link Window} around it exactly. This suits long problems with many tight spots, where packing
 * everything again would mend some and break others.
 *
 * <p>It works on a copy, since the size falls only when the last peak is down.
 */
final class Repairing implements Tactic {
  /** The sections added on each side of the buffer, before any failure. */
  private static final int MARGIN = 16;

  /** Each failure in a row widens the window and lengthens its search, up to this many times. */
  private static final int PATIENCE = 5;

  /** When even so small a gain is out of reach, a bold target at least stirs the layout. */
  private static final double LEAST_AMBITION = 0.01;

  private final Instance instance;
  private final Incumbent incumbent;
  private final Budget budget;
  private final SplittableRandom random;
  private long[] offsets;
  private long target;
  private double ambition = 0.5;
  private int failures;

  Repairing(Instance instance, Incumbent incumbent, Budget budget, SplittableRandom random) {
    this.instance = instance;
    this.incumbent = incumbent;
    this.budget = budget;
    this.random = random;
    offsets = incumbent.offsets();
    target = incumbent.target(ambition);
  }

  @Override
  public void takeTurn() {
    budget.spend(8L * instance.buffers());
    int peak = highestBuffer();
    long size = reach(peak);
    incumbent.offer(offsets);
    if (incumbent.size() < size) {
      offsets = incumbent.offsets();
      aim(ambition);
    } else if (size <= target) {
      aim(Math.min(1, 2 * ambition));
    } else if (repairAround(peak)) {
      failures = 0;
    } else if (++failures > PATIENCE) {
      aim(ambition < LEAST_AMBITION ? 1 : ambition / 2);
    }
  }

  private void aim(double newAmbition) {
    ambition = newAmbition;
    target = incumbent.target(ambition);
    failures = 0;
  }

  private int highestBuffer() {
    int highest = 0;
    for (int buffer = 1; buffer < offsets.length; buffer++) {
      highest = reach(buffer) > reach(highest) ? buffer : highest;
    }
    return highest;
  }

  private long reach(int buffer) {
    return offsets[buffer] * instance.unit() + instance.size(buffer);
  }

  private boolean repairAround(int peak) {
    int margin = MARGIN * (1 + failures);
    int start = instance.birth(peak) - random.nextInt(margin / 2, margin);
    int end = instance.death(peak) + random.nextInt(margin / 2, margin);
    Window window = new Window(instance, offsets, start, end);
    budget.spend(300L * window.pieces());
    if (!Overlaps.suits(window.pieces())) {
      return false;
    }
    budget.spend(2L * window.pieces() * window.pieces());
    Instance part = window.toInstance();
    ExactSearch search = new ExactSearch(new Overlaps(part), target, budget, random);
    Verdict verdict = search.attempt(2 + failures);
    if (verdict == Verdict.FITS) {
      window.putBack(part.toBytes(search.layout()), offsets);
    } else if (verdict == Verdict.IMPOSSIBLE && window.isIsolated()) {
      incumbent.refute(target);
    }
    return verdict == Verdict.FITS;
  }
}
