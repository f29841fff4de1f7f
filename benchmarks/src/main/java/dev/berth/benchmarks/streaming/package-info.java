/** Weight streaming, with and without look-ahead. */
@NullMarked
package dev.berth.benchmarks.streaming;

import org.jspecify.annotations.NullMarked;
