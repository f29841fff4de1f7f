/**
 * Devices over the CUDA driver API: each GPU as {@code cuda:N}, and page-locked host memory as
 * {@code cuda-host:0}. Calls go through JCuda, except those in {@code DirectCalls}.
 */
@NullMarked
package dev.berth.cuda;

import org.jspecify.annotations.NullMarked;
