/** Ways to build one layout in a single pass, without going back on a choice. */
@NullMarked
package dev.berth.planner.pack;

import org.jspecify.annotations.NullMarked;
