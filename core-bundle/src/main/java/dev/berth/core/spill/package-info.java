/** Bytes that the core holds for a device: in host memory, or in a file. */
@NullMarked
package dev.berth.core.spill;

import org.jspecify.annotations.NullMarked;
