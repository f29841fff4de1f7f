/** The built-in planners, and memory that is laid out by one. */
module dev.berth.planner {
  requires transitive dev.berth.api;
  requires static org.jspecify;
  requires static org.osgi.service.component.annotations;
  requires static osgi.annotation;

  exports dev.berth.planned;

  provides dev.berth.plan.Planner with
      dev.berth.planner.SearchPlanner,
      dev.berth.planner.GreedyPlanner,
      dev.berth.planner.FirstFitPlanner,
      dev.berth.planner.GradientPlanner,
      dev.berth.planner.ReusePlanner,
      dev.berth.planner.SequentialPlanner;
}
