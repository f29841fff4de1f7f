/** Arrow on Berth, beside Arrow's own allocators. */
@NullMarked
package dev.berth.benchmarks.arrow;

import org.jspecify.annotations.NullMarked;
