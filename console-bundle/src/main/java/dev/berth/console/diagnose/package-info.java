/** Commands that test devices and explain their absence. */
@NullMarked
package dev.berth.console.diagnose;

import org.jspecify.annotations.NullMarked;
