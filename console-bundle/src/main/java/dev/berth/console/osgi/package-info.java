/** Registers the commands with Gogo. */
@NullMarked
package dev.berth.console.osgi;

import org.jspecify.annotations.NullMarked;
