/**
 * The state of the OpenCL device that must outlive an update of its bundle. Not for applications.
 */
@Export(attribute = "x-friends:=dev.berth.opencl")
@NullMarked
@Version("1.0.0")
package dev.berth.lwjgl;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
