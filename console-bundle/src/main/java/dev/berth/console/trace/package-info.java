/** The commands for traces and layouts. */
@NullMarked
package dev.berth.console.trace;

import org.jspecify.annotations.NullMarked;
