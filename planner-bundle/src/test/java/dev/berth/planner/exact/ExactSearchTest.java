package dev.berth.planner.exact;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.planner.SequentialPlanner;
import dev.berth.planner.exact.ExactSearch.Verdict;
import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import dev.berth.tck.PlannerTck;
import java.util.SplittableRandom;

/** Runs the exact search alone, since a lucky first layout would hide a wrong "impossible". */
class ExactSearchTest extends PlannerTck {
  @Override
  protected Planner createPlanner() {
    return new FromTheBoundUp();
  }

  @Override
  protected boolean isExact() {
    return true;
  }

  private static final class FromTheBoundUp implements Planner {
    @Override
    public String name() {
      return "exact";
    }

    @Override
    public long[] plan(Problem problem, PlanContext context) {
      Instance instance = Instance.of(problem);
      long steps = context.options().workBudget().orElse(Long.MAX_VALUE);
      Budget budget = new Budget(steps, context::shouldStop);
      long capacity = instance.sizeBound();
      for (Overlaps overlaps = new Overlaps(instance); !budget.isExhausted(); ) {
        context.provedAtLeast(capacity);
        ExactSearch search = new ExactSearch(overlaps, capacity, budget, new SplittableRandom(1));
        Verdict verdict = Verdict.UNDECIDED;
        while (verdict == Verdict.UNDECIDED && !budget.isExhausted()) {
          verdict = search.attempt();
        }
        if (verdict == Verdict.FITS) {
          return instance.toBytes(search.layout());
        }
        capacity = instance.nextSizeAbove(capacity);
      }
      return new SequentialPlanner().plan(problem, context);
    }
  }
}
