package dev.berth.trace.history;

/** A range that is reserved but holds no buffer. */
public record Gap(long offset, long size) {}
