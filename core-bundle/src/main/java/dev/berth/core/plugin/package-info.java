/** Which devices, strategies and listeners are in use, wherever they came from. */
@NullMarked
package dev.berth.core.plugin;

import org.jspecify.annotations.NullMarked;
