package dev.berth.pools;

import java.util.Arrays;

/**
 * A bit for each mapped page. Unlike those of {@link java.util.BitSet}, its searches stop at a
 * bound, so their cost follows the block's size and not the pool's.
 */
final class PageMap {
  private long[] words = new long[1];

  /** Returns the first mapped page from {@code from} on, or {@code to} if none comes before it. */
  long nextMapped(long from, long to) {
    long end = Math.min(to, capacity());
    long page = next(from, end, 0);
    return page < end ? page : to;
  }

  /** Returns the first unmapped page from {@code from} on, or {@code to} likewise. */
  long nextUnmapped(long from, long to) {
    return Math.max(from, next(from, Math.min(to, capacity()), -1L));
  }

  void set(long from, long to, boolean mapped) {
    if (to > capacity()) {
      words = Arrays.copyOf(words, Math.toIntExact(2 * Math.ceilDiv(to, Long.SIZE)));
    }
    for (long page = from; page < to; page++) {
      int word = (int) (page / Long.SIZE);
      words[word] = mapped ? words[word] | (1L << page) : words[word] & ~(1L << page);
    }
  }

  private long capacity() {
    return (long) words.length * Long.SIZE;
  }

  private long next(long from, long to, long invert) {
    for (long page = from; page < to; page = Align.up(page + 1, Long.SIZE)) {
      long bits = (words[(int) (page / Long.SIZE)] ^ invert) >>> page;
      if (bits != 0) {
        return Math.min(to, page + Long.numberOfTrailingZeros(bits));
      }
    }
    return to;
  }
}
