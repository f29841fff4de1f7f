/** Registers the CUDA devices in OSGi. */
@NullMarked
package dev.berth.cuda.osgi;

import org.jspecify.annotations.NullMarked;
