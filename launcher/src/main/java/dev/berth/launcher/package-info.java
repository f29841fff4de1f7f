/** The entry point of the distribution. */
@NullMarked
package dev.berth.launcher;

import org.jspecify.annotations.NullMarked;
