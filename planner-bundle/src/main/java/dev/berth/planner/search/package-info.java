/** Tactics that take turns at improving one shared layout. */
@NullMarked
package dev.berth.planner.search;

import org.jspecify.annotations.NullMarked;
