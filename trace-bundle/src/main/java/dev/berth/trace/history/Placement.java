package dev.berth.trace.history;

/** One buffer's rectangle: live from event {@code start} until just before event {@code end}. */
public record Placement(String label, long start, long end, long offset, long size) {}
