/** The built-in planners, each a {@link dev.berth.plan.Planner} service. */
@NullMarked
package dev.berth.planner;

import org.jspecify.annotations.NullMarked;
