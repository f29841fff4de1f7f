package dev.berth.planner;

import dev.berth.plan.PlanContext;
import dev.berth.plan.Planner;
import dev.berth.plan.Problem;
import dev.berth.planner.search.Search;

/** The default planner: makes the layout as small as time allows, and proves what it can. */
public class SearchPlanner implements Planner {
  @Override
  public String name() {
    return "search";
  }

  @Override
  public long[] plan(Problem problem, PlanContext context) {
    return Search.run(problem, context);
  }
}
