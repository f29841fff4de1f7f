/** Registers the device in an OSGi container. */
@NullMarked
package dev.berth.cpu.osgi;

import org.jspecify.annotations.NullMarked;
