/** Berth against the CUDA driver's own allocators. These need a GPU. */
@NullMarked
package dev.berth.benchmarks.cuda;

import org.jspecify.annotations.NullMarked;
