package dev.berth.trace.event;

import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Allocations and frees in order. Every free follows its allocation, and buffers may be left live.
 * Immutable; it takes two to three bytes an event.
 */
public final class Trace {
  private final Tape tape;
  private final long events;
  private final long buffers;
  private final int mostLive;
  private final Peak peak;
  private final IntFunction<Optional<String>> holders;

  /** The most bytes live at once, and the first event after which they were. */
  public record Peak(long liveBytes, long event) {}

  Trace(
      Tape tape,
      long events,
      long buffers,
      int mostLive,
      Peak peak,
      IntFunction<Optional<String>> holders) {
    this.tape = tape;
    this.events = events;
    this.buffers = buffers;
    this.mostLive = mostLive;
    this.peak = peak;
    this.holders = holders;
  }

  /** Returns the number of allocations and frees. */
  public long events() {
    return events;
  }

  /** Returns the number of allocations. */
  public long buffers() {
    return buffers;
  }

  /** Returns the most buffers that are live at once. */
  public int mostLive() {
    return mostLive;
  }

  /** Returns the peak of the sizes as requested. */
  public Peak peak() {
    return peak;
  }

  /** Returns who holds a buffer, if the file said: a Python frame or an id. */
  public Optional<String> holder(int buffer) {
    return holders.apply(buffer);
  }

  /** Returns a cursor that stands before the first event. */
  public Cursor cursor() {
    return new Cursor();
  }

  /** Walks the events once, on one thread. */
  public final class Cursor {
    private final Tape.Head head = tape.head();
    private final Slots slots = new Slots();
    private long event = -1;
    private boolean allocation;
    private int slot;

    private Cursor() {}

    /** Moves to the next event, and tells whether there is one. */
    public boolean next() {
      if (event + 1 == events) {
        return false;
      }
      event++;
      long word = head.read();
      allocation = (word & 1) != 0;
      if (allocation) {
        slot = slots.take(word >>> 1);
      } else {
        slot = (int) (word >>> 1);
        slots.give(slot);
      }
      return true;
    }

    /** Returns the event's number, from 0. */
    public long event() {
      return event;
    }

    /** Tells an allocation from a free. */
    public boolean isAllocation() {
      return allocation;
    }

    /** Returns the buffer's number: allocations are counted from 0. */
    public int buffer() {
      return slots.buffer(slot);
    }

    /**
     * Returns a small number that no other live buffer has, for keeping live buffers in a list. A
     * slot is at most one more than the highest before it.
     */
    public int slot() {
      return slot;
    }

    /** Returns the buffer's size. */
    public long size() {
      return slots.size(slot);
    }

    /** Returns the sum of the live sizes after this event. */
    public long liveBytes() {
      return slots.liveBytes();
    }
  }
}
