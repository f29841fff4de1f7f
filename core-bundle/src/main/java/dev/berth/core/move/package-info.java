/** The one way that buffers move, and the background work that follows a hot swap. */
@NullMarked
package dev.berth.core.move;

import org.jspecify.annotations.NullMarked;
