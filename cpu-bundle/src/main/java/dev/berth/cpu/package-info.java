/** Host memory as the device {@code cpu:0}. */
@NullMarked
package dev.berth.cpu;

import org.jspecify.annotations.NullMarked;
