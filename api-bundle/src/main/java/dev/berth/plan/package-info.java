/**
 * Static planning: lays out buffers whose lifetimes are known ahead in one block of memory.
 *
 * <pre>{@code
 * Problem problem = Problem.builder().add(0, 4, 1024).add(2, 6, 512).add(4, 8, 1024).build();
 * PlanResult result = Planning.run(planner, problem, PlanOptions.defaults().capacity(1536));
 * long offset = result.layout().offset(2);
 * }</pre>
 *
 * <p>Plugins implement {@link dev.berth.plan.Planner}. Applications call it through {@link
 * dev.berth.plan.Planning}, which checks every answer.
 */
@Export
@Version("1.0.0")
@NullMarked
package dev.berth.plan;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
