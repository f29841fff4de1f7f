/** Recording and reading allocation logs. */
@NullMarked
package dev.berth.benchmarks.trace;

import org.jspecify.annotations.NullMarked;
