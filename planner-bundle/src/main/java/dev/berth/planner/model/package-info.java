/** A problem reduced to what matters for packing, and the work that may be spent on it. */
@NullMarked
package dev.berth.planner.model;

import org.jspecify.annotations.NullMarked;
