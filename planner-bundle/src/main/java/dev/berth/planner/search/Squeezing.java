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
 *
 * <p>Given a capacity, the sizes are the capacity and the bound. Slack hides a mistake until late,
 * so a problem that fits its bound exactly can be far easier to solve there.
 */
final class Squeezing implements Tactic {
  /** The bound is often reached, and the last target is the one that proves an optimum. */
  private static final double[] AMBITIONS = {1, 0.5, 0.2, 0};

  /** The steps before the bound is tried too. Most capacities that can be met take fewer. */
  private static final long HEAD_START = 200_000_000;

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
    spent = incumbent.hasCapacity() ? new long[] {0, HEAD_START} : new long[AMBITIONS.length];
    searches = new ExactSearch[spent.length];
  }

  @Override
  public void takeTurn() {
    int turn = nextTurn();
    long before = budget.spent();
    ExactSearch search = searches[turn];
    if (search == null
        || search.capacity() >= incumbent.size()
        || search.capacity() < incumbent.bound()) {
      search = new ExactSearch(overlaps, target(turn), budget, random);
      searches[turn] = search;
    }
    switch (search.attempt()) {
      case FITS -> incumbent.offer(search.layout());
      case IMPOSSIBLE -> incumbent.refute(search.capacity());
      case UNDECIDED -> {}
    }
    spent[turn] += budget.spent() - before;
  }

  private int nextTurn() {
    if (incumbent.hasCapacity() && incumbent.goal() <= incumbent.bound()) {
      return 0;
    }
    int turn = 0;
    for (int i = 1; i < spent.length; i++) {
      turn = spent[i] < spent[turn] ? i : turn;
    }
    return turn;
  }

  private long target(int turn) {
    return incumbent.hasCapacity() && turn > 0
        ? incumbent.bound()
        : incumbent.target(AMBITIONS[turn]);
  }
}
