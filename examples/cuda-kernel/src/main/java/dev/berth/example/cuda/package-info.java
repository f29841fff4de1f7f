/** Launches a kernel on Berth's buffers through CUDA. */
@NullMarked
package dev.berth.example.cuda;

import org.jspecify.annotations.NullMarked;
