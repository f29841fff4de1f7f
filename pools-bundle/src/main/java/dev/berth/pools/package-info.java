/**
 * The built-in pool strategies. {@code expandable} and {@code best-fit} cut blocks out of a {@link
 * dev.berth.pools.Heap}; {@code free-list}, {@code lru} and {@code direct} give each block a region
 * of its own.
 *
 * <p>Nothing here locks, since the core makes one call at a time to a placer. Every placer asks its
 * context first and changes its books afterwards, so a device that throws leaves them right.
 */
@NullMarked
package dev.berth.pools;

import org.jspecify.annotations.NullMarked;
