package dev.berth.console.trace;

import dev.berth.admin.Admin;
import dev.berth.admin.PluginInfo;
import dev.berth.console.command.Invocation;
import dev.berth.plan.Planner;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The strategies and planners that are running now. */
final class Plugins {
  static final String USUAL_STRATEGY = "expandable";
  static final String USUAL_PLANNER = "search";

  private Plugins() {}

  /** Returns the keys of each strategy's own options, by the strategy's name. */
  static Map<String, Set<String>> strategies(Admin admin) {
    Map<String, Set<String>> strategies = new HashMap<>();
    for (PluginInfo plugin : admin.plugins()) {
      if (plugin.kind() == PluginInfo.Kind.STRATEGY && plugin.isInUse()) {
        strategies.put(plugin.name(), plugin.options().keySet());
      }
    }
    return strategies;
  }

  /** Returns the highest ranked planner of each name. */
  static Map<String, Planner> planners(Invocation invocation) {
    Map<String, Planner> planners = new HashMap<>();
    invocation.services().all(Planner.class).forEach(p -> planners.putIfAbsent(p.name(), p));
    return planners;
  }
}
