package dev.berth.planner.search;

import dev.berth.planner.exact.ExactSearch;
import dev.berth.planner.exact.Overlaps;
import dev.berth.planner.model.Budget;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Closes the gap between the best layout and the bound by exact search on the whole instance.
 *
 * <p>Bisection would stall at the first size that is too hard to decide. So searches for several
 * sizes take turns, and each is replaced once the layout or the bound has passed it.
 */
final class Squeezing implements Tactic {
  /** The bound is often reached, and the last target is the one that proves an optimum. */
  private static final double[] AMBITIONS = {1, 0.5, 0.2, 0};

  private final Overlaps overlaps;
  private final Incumbent incumbent;
  private final Budget budget;
  private final SplittableRandom random;
  private final @Nullable ExactSearch[] searches;
  private final long[] spent;

  Squeezing(Overlaps overlaps, Incumbent incumbent, Budget budget, SplittableRandom random) {
    this.overlaps = overlaps;
    this.incumbent = incumbent;
    this.budget = budget;
    this.random = random;
    searches = new ExactSearch[incumbent.hasCapacity() ? 1 : AMBITIONS.length];
    spent = new long[searches.length];
  }

  @Override
  public void takeTurn() {
    int turn = 0;
    for (int i = 1; i < spent.length; i++) {
      turn = spent[i] < spent[turn] ? i : turn;
    }
    long before = budget.spent();
    ExactSearch search = searches[turn];
    if (search == null
        || search.capacity() >= incumbent.size()
        || search.capacity() < incumbent.bound()) {
      search = new ExactSearch(overlaps, incumbent.target(AMBITIONS[turn]), budget, random);
      searches[turn] = search;
    }
    switch (search.attempt()) {
      case FITS -> incumbent.offer(search.layout());
      case IMPOSSIBLE -> incumbent.refute(search.capacity());
      case UNDECIDED -> {}
    }
    spent[turn] += budget.spent() - before;
  }
}
