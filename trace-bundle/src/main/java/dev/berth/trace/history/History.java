package dev.berth.trace.history;

import java.util.List;

/**
 * How a run used memory over time. Time is counted in events, and addresses are offsets in a
 * picture from which the ranges that no buffer ever used have been cut.
 *
 * @param events the length of the run
 * @param samples live and reserved bytes in order of time, thinned so that the peaks remain
 * @param placements where each buffer lay, in order of allocation
 * @param omittedPlacements how many buffers were left out of a long run, the smallest first
 * @param peakEvent the first event after which the most bytes were live
 * @param gapsAtPeak the reserved ranges that were idle at the peak, largest first
 * @param holdersAtPeak who held the live bytes at the peak, largest first
 */
public record History(
    long events,
    List<Sample> samples,
    List<Placement> placements,
    long omittedPlacements,
    long peakEvent,
    List<Gap> gapsAtPeak,
    List<Holder> holdersAtPeak) {}
