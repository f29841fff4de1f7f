/** Declarative Services components. */
@NullMarked
package dev.berth.planner.osgi;

import org.jspecify.annotations.NullMarked;
