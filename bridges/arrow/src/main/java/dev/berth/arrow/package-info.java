/** Apache Arrow on Berth's memory. */
@NullMarked
package dev.berth.arrow;

import org.jspecify.annotations.NullMarked;
