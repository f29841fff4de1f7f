package dev.berth.trace.replay;

import dev.berth.trace.history.History;
import java.time.Duration;
import java.util.Optional;

/**
 * What replaying a trace took, over all rounds.
 *
 * @param peakReservedBytes the most that the pool held from the device
 * @param deviceCalls how often the pool took memory from the device or gave it back
 * @param firstFailure the pool's account of the first allocation that failed
 */
public record Run(
    String strategy,
    String device,
    long peakReservedBytes,
    long deviceCalls,
    long deviceCallsLastRepeat,
    long failedAllocations,
    long movedBuffers,
    long corruptBuffers,
    Duration elapsed,
    Optional<String> firstFailure,
    Optional<History> history) {}
