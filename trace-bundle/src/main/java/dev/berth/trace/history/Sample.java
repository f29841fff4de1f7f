package dev.berth.trace.history;

/** The live and the reserved bytes just after one event. */
public record Sample(long event, long liveBytes, long reservedBytes) {}
