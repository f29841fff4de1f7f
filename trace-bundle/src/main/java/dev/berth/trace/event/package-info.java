/** Traces: allocations and frees in order, whatever file they came from. */
@NullMarked
package dev.berth.trace.event;

import org.jspecify.annotations.NullMarked;
