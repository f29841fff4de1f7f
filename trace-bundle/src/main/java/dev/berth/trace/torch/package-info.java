/** PyTorch's memory snapshots. */
@NullMarked
package dev.berth.trace.torch;

import org.jspecify.annotations.NullMarked;
