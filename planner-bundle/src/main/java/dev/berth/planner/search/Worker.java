package dev.berth.planner.search;

import dev.berth.planner.model.Budget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares one thread's work among tactics, since no look at a problem says which will succeed. */
final class Worker {
  private final Incumbent incumbent;
  private final Budget budget;
  private final List<Entry> entries = new ArrayList<>();

  Worker(Incumbent incumbent, Budget budget) {
    this.incumbent = incumbent;
    this.budget = budget;
  }

  /**
   * Adds a tactic, to be set up and begin once one with a share of 1 has had {@code delay} steps.
   */
  void add(double share, long delay, Supplier<Tactic> tactic) {
    entries.add(new Entry(share, delay, tactic));
  }

  /** Works until the search is over, or this thread has spent {@code steps} in all. */
  void runUntil(long steps) {
    while (budget.spent() < steps && !incumbent.isSettled() && !budget.isExhausted()) {
      Entry next = Collections.min(entries, Comparator.comparingDouble(entry -> entry.due));
      long before = budget.spent();
      next.tactic().takeTurn();
      next.due += (budget.spent() - before) / next.share;
      if (next.tactic().isFinished()) {
        entries.remove(next);
      }
    }
  }

  private static final class Entry {
    private final Supplier<Tactic> factory;
    private @Nullable Tactic tactic;
    final double share;

    /** The work that the tactic has had, divided by its share. The lowest goes next. */
    double due;

    Entry(double share, long delay, Supplier<Tactic> factory) {
      this.share = share;
      this.due = (double) delay;
      this.factory = factory;
    }

    Tactic tactic() {
      if (tactic == null) {
        tactic = factory.get();
      }
      return tactic;
    }
  }
}
