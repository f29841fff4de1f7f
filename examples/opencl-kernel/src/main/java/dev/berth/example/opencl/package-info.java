/** Launches a kernel on Berth's buffers through OpenCL. */
@NullMarked
package dev.berth.example.opencl;

import org.jspecify.annotations.NullMarked;
