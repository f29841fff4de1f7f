/** A run's memory over time, in the form that reports draw. */
@NullMarked
package dev.berth.trace.history;

import org.jspecify.annotations.NullMarked;
