/** A device with addresses and no memory. */
@NullMarked
package dev.berth.trace.sim;

import org.jspecify.annotations.NullMarked;
