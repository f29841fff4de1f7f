package dev.berth.core.pool;

/**
 * What a placer says about itself, asked once.
 *
 * @param allowsCaching whether the core may cache small blocks in front of it
 * @param needsZeroing whether the core must zero its blocks
 * @param granule the power of two that its blocks take a multiple of, at least
 * @param largestBlock the largest block that its options allow
 * @param largestReserve the most that its options allow it to hold
 */
public record Habits(
    boolean allowsCaching,
    boolean needsZeroing,
    long granule,
    long largestBlock,
    long largestReserve) {}
