/** Reads commands from a person, or from a pipe. */
@NullMarked
package dev.berth.launcher.terminal;

import org.jspecify.annotations.NullMarked;
