package dev.berth.trace.event;

import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.Counts;
import dev.berth.trace.file.HeapBudget;
import dev.berth.trace.file.Limits;
import java.util.Optional;
import java.util.function.IntFunction;

/** Collects a {@link Trace} within the limits, on one thread. */
public final class TraceBuilder {
  /** What a reader keeps for each live buffer. */
  private static final int LIVE_BUFFER_BYTES = 160;

  private static final long MOST_LIVE_BYTES = 1L << 60;

  private final String file;
  private final HeapBudget budget;
  private final Tape tape;
  private final Slots slots = new Slots();
  private int highestSlot = -1;
  private long events;
  private long buffers;
  private long peakBytes;
  private long peakEvent;

  /** Starts an empty trace, which is charged to a file's budget and refused under its name. */
  public TraceBuilder(String file, HeapBudget budget) {
    this.file = file;
    this.budget = budget;
    this.tape = new Tape(budget);
  }

  /** Adds an allocation of 0 to 2^44 bytes, and returns the slot by which to free it. */
  public int allocate(long size) {
    int slot = slots.take(size);
    if (slot > highestSlot) {
      highestSlot = slot;
      budget.take(LIVE_BUFFER_BYTES);
    }
    if (slots.liveBytes() > peakBytes) {
      peakBytes = slots.liveBytes();
      peakEvent = events;
      if (peakBytes > MOST_LIVE_BYTES) {
        throw new BadFileException(file, "past the limit of 2^60 bytes live at once");
      }
    }
    buffers++;
    append(size << 1 | 1);
    return slot;
  }

  /** Adds the free of a live buffer. */
  public void free(int slot) {
    slots.give(slot);
    append((long) slot << 1);
  }

  /** Ends the trace. {@code holders} names buffers by their number. */
  public Trace build(IntFunction<Optional<String>> holders) {
    var peak = new Trace.Peak(peakBytes, peakEvent);
    return new Trace(tape, events, buffers, highestSlot + 1, peak, holders);
  }

  private void append(long word) {
    if (++events > Limits.EVENTS) {
      throw new BadFileException(file, "past the limit of " + Counts.of(Limits.EVENTS) + " events");
    }
    tape.append(word);
  }
}
