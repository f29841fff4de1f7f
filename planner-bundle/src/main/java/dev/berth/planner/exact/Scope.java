package dev.berth.planner.exact;

/**
 * A stretch of time that no unplaced buffer enters or leaves, so that it can be solved alone: the
 * sections [start, end), whose unplaced buffers are those among [firstBuffer, endBuffer).
 */
record Scope(int firstBuffer, int endBuffer, int start, int end) {}
