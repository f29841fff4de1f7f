/** A pool's memory: one heap for each generation that it uses, and the paths in and out. */
@NullMarked
package dev.berth.core.pool;

import org.jspecify.annotations.NullMarked;
