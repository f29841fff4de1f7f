/** A complete search: given time, it finds a layout within a capacity or proves there is none. */
@NullMarked
package dev.berth.planner.exact;

import org.jspecify.annotations.NullMarked;
