/** Runs the benchmarks and compares their results. */
@NullMarked
package dev.berth.benchmarks.run;

import org.jspecify.annotations.NullMarked;
