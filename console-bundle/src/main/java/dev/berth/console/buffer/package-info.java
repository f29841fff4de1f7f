/** Commands that work with pools and buffers by hand. */
@NullMarked
package dev.berth.console.buffer;

import org.jspecify.annotations.NullMarked;
