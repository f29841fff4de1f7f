/**
 * Locking and waiting.
 *
 * <p>The core's locks are taken in this order, and no listener runs under any of them:
 *
 * <ol>
 *   <li>a pool's restore lock, while spilled buffers come back;
 *   <li>a device's recovery lock, while room is made;
 *   <li>a pool's roster, while buffers are listed or one changes places;
 *   <li>a heap's quarantine, under which the heap and its device may close, then a stream's lock;
 *   <li>one heap's lock, around each call to its placer;
 *   <li>one account's books, then their lanes by index.
 * </ol>
 *
 * <p>A claim on a buffer is not a lock: movers only try to claim, and skip what they cannot get.
 */
@NullMarked
package dev.berth.core.lock;

import org.jspecify.annotations.NullMarked;
