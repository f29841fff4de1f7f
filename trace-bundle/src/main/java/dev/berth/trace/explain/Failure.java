package dev.berth.trace.explain;

import dev.berth.Sizes;
import dev.berth.trace.history.Holder;
import java.util.List;

/**
 * One out-of-memory entry, and the state of memory at that moment.
 *
 * @param event the number of allocations and frees before it
 * @param requester the Python frame that asked
 * @param idleBytes the reserved bytes that no block used
 * @param pendingBytes the bytes of blocks whose free was requested but not completed
 * @param largestGapAfterFrees what the largest gap would be once those frees completed
 * @param holders who held the live bytes, largest first
 */
public record Failure(
    long event,
    String requester,
    long requestedBytes,
    long liveBytes,
    long reservedBytes,
    long deviceFreeBytes,
    long idleBytes,
    long largestGapBytes,
    long pendingBytes,
    long largestGapAfterFrees,
    List<Holder> holders) {

  /** Returns why the request failed. */
  public Verdict verdict() {
    long free = usableFreeBytes();
    boolean freesMakeRoom =
        largestGapBytes < requestedBytes && largestGapAfterFrees >= requestedBytes;
    if (freesMakeRoom || (free < requestedBytes && free + pendingBytes >= requestedBytes)) {
      return Verdict.WAITING_ON_FREES;
    }
    return free >= requestedBytes ? Verdict.FRAGMENTED : Verdict.FULL;
  }

  /** Returns the verdict's reason and what to try, as sentences. */
  public String reason() {
    String reason =
        switch (verdict()) {
          case FULL ->
              "Only "
                  + Sizes.format(usableFreeBytes())
                  + " was free, so no layout could have held it. Keep less alive: a smaller batch,"
                  + " activation checkpointing or a narrower type.";
          case FRAGMENTED -> fragmentation();
          case WAITING_ON_FREES ->
              Sizes.format(pendingBytes)
                  + " had been freed by the program but was still in use on a stream. Synchronise"
                  + " sooner, or replace record_stream with events.";
        };
    return isCapped()
        ? reason
            + " The device had "
            + Sizes.format(deviceFreeBytes)
            + " free that PyTorch could not take: look for set_per_process_memory_fraction, or"
            + " rounding up to a whole segment."
        : reason;
  }

  private String fragmentation() {
    String free = Sizes.format(usableFreeBytes()) + " was free, but ";
    String gap = Sizes.format(largestGapBytes);
    return largestGapBytes >= requestedBytes
        ? free
            + "the gap of "
            + gap
            + " that would have held it belongs to another stream or pool, or max_split_size_mb"
            + " keeps it whole."
        : free
            + "the largest gap was "
            + gap
            + ". Try PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True.";
  }

  /** Had PyTorch been able to use the device's free bytes, it would not have failed. */
  private boolean isCapped() {
    return deviceFreeBytes >= requestedBytes;
  }

  private long usableFreeBytes() {
    return idleBytes + (isCapped() ? 0 : deviceFreeBytes);
  }
}
