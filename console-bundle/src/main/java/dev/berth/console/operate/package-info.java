/** Commands that move, limit and give back live memory. */
@NullMarked
package dev.berth.console.operate;

import org.jspecify.annotations.NullMarked;
