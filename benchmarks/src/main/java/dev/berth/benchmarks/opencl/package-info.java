/** Berth against the OpenCL driver's own allocator. These need a device with SVM. */
@NullMarked
package dev.berth.benchmarks.opencl;

import org.jspecify.annotations.NullMarked;
