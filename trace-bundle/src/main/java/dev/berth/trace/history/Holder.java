package dev.berth.trace.history;

/** The live buffers that share a name: a Python frame, a buffer's id or a size. */
public record Holder(String name, long bytes, long buffers) {}
