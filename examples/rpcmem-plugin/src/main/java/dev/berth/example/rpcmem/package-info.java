/** The device {@code npu:0}, over the FastRPC library of Qualcomm systems. */
@NullMarked
package dev.berth.example.rpcmem;

import org.jspecify.annotations.NullMarked;
