/** Benchmarks of allocating and releasing. */
@NullMarked
package dev.berth.benchmarks.allocate;

import org.jspecify.annotations.NullMarked;
