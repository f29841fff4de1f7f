/** Measures the planners on real and generated problems. */
@NullMarked
package dev.berth.benchmarks.plan;

import org.jspecify.annotations.NullMarked;
