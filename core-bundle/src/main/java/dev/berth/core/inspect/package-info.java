/** Looking into a pool: snapshots, leaks, and the JVM's management beans. */
@NullMarked
package dev.berth.core.inspect;

import org.jspecify.annotations.NullMarked;
