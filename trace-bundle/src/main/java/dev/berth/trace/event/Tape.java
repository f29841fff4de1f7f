package dev.berth.trace.event;

import dev.berth.trace.file.HeapBudget;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Non-negative numbers, seven bits to a byte, in chunks that are never copied. */
final class Tape {
  private static final int CHUNK_BYTES = 16 << 10;
  private static final int MORE = 0x80;

  private final HeapBudget budget;
  private final List<byte[]> chunks = new ArrayList<>();
  private byte[] last = {};
  private int filled;

  Tape(HeapBudget budget) {
    this.budget = budget;
  }

  void append(long number) {
    long rest = number;
    for (; rest >= MORE; rest >>>= 7) {
      appendByte((byte) (rest | MORE));
    }
    appendByte((byte) rest);
  }

  Head head() {
    return new Head();
  }

  private void appendByte(byte value) {
    if (filled == last.length) {
      budget.take(CHUNK_BYTES);
      last = new byte[CHUNK_BYTES];
      chunks.add(last);
      filled = 0;
    }
    last[filled++] = value;
  }

  /** Reads the numbers back from the start. */
  final class Head {
    private final Iterator<byte[]> unread = chunks.iterator();
    private byte[] chunk = {};
    private int next;

    long read() {
      long number = 0;
      for (int shift = 0; ; shift += 7) {
        if (next == chunk.length) {
          chunk = unread.next();
          next = 0;
        }
        byte value = chunk[next++];
        number |= (long) (value & 0x7f) << shift;
        if (value >= 0) {
          return number;
        }
      }
    }
  }
}
