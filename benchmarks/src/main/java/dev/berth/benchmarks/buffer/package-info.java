/** Benchmarks of using a buffer: counts, pins, bytes and moves. */
@NullMarked
package dev.berth.benchmarks.buffer;

import org.jspecify.annotations.NullMarked;
