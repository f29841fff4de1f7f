/** Python's pickle format, for plain data only. */
@NullMarked
package dev.berth.trace.pickle;

import org.jspecify.annotations.NullMarked;
