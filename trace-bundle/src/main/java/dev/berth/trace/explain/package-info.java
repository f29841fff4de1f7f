/** Why a PyTorch run used the memory that it did, and why it ran out. */
@NullMarked
package dev.berth.trace.explain;

import org.jspecify.annotations.NullMarked;
