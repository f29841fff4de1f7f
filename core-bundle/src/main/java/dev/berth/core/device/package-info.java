/** Devices as the core sees them: generations, guarded calls to plugins, and the host's budget. */
@NullMarked
package dev.berth.core.device;

import org.jspecify.annotations.NullMarked;
