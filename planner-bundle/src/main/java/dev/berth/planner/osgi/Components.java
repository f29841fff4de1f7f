package dev.berth.planner.osgi;

import dev.berth.plan.Planner;
import dev.berth.planner.FirstFitPlanner;
import dev.berth.planner.GradientPlanner;
import dev.berth.planner.GreedyPlanner;
import dev.berth.planner.ReusePlanner;
import dev.berth.planner.SearchPlanner;
import dev.berth.planner.SequentialPlanner;
import org.osgi.service.component.annotations.Component;

/** Registers each planner as a service. */
public final class Components {
  private Components() {}

  /** The {@code first-fit} planner. */
  @Component(name = "dev.berth.planner.first-fit", service = Planner.class)
  public static final class FirstFit extends FirstFitPlanner {}

  /** The {@code gradient} planner. */
  @Component(name = "dev.berth.planner.gradient", service = Planner.class)
  public static final class Gradient extends GradientPlanner {}

  /** The {@code greedy} planner. */
  @Component(name = "dev.berth.planner.greedy", service = Planner.class)
  public static final class Greedy extends GreedyPlanner {}

  /** The {@code reuse} planner. */
  @Component(name = "dev.berth.planner.reuse", service = Planner.class)
  public static final class Reuse extends ReusePlanner {}

  /** The {@code search} planner. */
  @Component(name = "dev.berth.planner.search", service = Planner.class)
  public static final class Search extends SearchPlanner {}

  /** The {@code sequential} planner. */
  @Component(name = "dev.berth.planner.sequential", service = Planner.class)
  public static final class Sequential extends SequentialPlanner {}
}
