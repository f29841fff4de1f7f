/** Devices over OpenCL's shared virtual memory (SVM), coarse-grained or fine-grained. */
@NullMarked
package dev.berth.opencl;

import org.jspecify.annotations.NullMarked;
