/** Every operation at once, under swaps, faults and interrupts, against a model of the bytes. */
@NullMarked
package dev.berth.stress.soak;

import org.jspecify.annotations.NullMarked;
