/** Everything that is tried before "out of memory", and the explanation when it comes to that. */
@NullMarked
package dev.berth.core.recovery;

import org.jspecify.annotations.NullMarked;
