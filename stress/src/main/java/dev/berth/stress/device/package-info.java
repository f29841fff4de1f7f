/** A device that checks every call, runs its streams late, and fails when told to. */
@NullMarked
package dev.berth.stress.device;

import org.jspecify.annotations.NullMarked;
