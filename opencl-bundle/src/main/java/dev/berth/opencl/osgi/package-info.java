/** Registers the OpenCL devices in OSGi. */
@NullMarked
package dev.berth.opencl.osgi;

import org.jspecify.annotations.NullMarked;
