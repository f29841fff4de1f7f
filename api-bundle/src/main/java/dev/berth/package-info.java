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
 * IllegalStateException}. Failures at run time throw a {@link BerthException}. No argument or
 * result is null unless it is marked {@code Nullable}, and returned collections are unmodifiable.
 *
 * <p>In this package and those below it, later releases may add methods to an interface marked
 * {@code ProviderType}, so leave implementing those to Berth. One marked {@code ConsumerType} is
 * yours to implement, and gains only default methods. Any enum may gain constants: give a {@code
 * switch} a {@code default}, and store names rather than ordinals. Messages and {@code toString()}
 * are for people, and may change.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.berth;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
