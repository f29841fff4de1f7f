/** Handles, slices and pins, over the one atomic word that says who is using an allocation. */
@NullMarked
package dev.berth.core.buffer;

import org.jspecify.annotations.NullMarked;
