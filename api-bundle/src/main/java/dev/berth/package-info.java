/**
 * Memory on CPUs and accelerators, behind handles that stay valid while the bytes move.
 *
 * {@snippet :
 * try (MemoryManager memory = MemoryManager.open()) {
 *   Pool pool = memory.createPool(PoolSpec.named("tensors").on("cpu:0"));
 *   try (Buffer weights = pool.allocate(64 << 20);
 *       Pin pin = weights.pin()) {
 *     launchKernel(pin.address());
 *   }
 * }
 * }
 *
 * <table>
 *   <caption>What ends each object, and what that does to the bytes</caption>
 *   <tr><th>Object<th>Ended by<th>The bytes
 *   <tr><td>{@link MemoryManager}, {@link Allocator}<td>{@code close()}<td>stay, until their
 *       buffers are released
 *   <tr><td>{@link Buffer}<td>its last release, or {@link Pool#clear()}<td>go once no pin is open
 *   <tr><td>{@link Pin}<td>{@code close()}<td>may move again
 *   <tr><td>{@link Pin#segment()}<td>closing the pin<td>are out of the segment's reach
 * </table>
 *
 * <p>Misuse throws {@link IllegalArgumentException}, {@link IndexOutOfBoundsException} or {@link
 * IllegalStateException}. Failures at run time throw a {@link BerthException}.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.berth;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
