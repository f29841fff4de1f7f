/** Runs a trace through a real pool. */
@NullMarked
package dev.berth.trace.replay;

import org.jspecify.annotations.NullMarked;
