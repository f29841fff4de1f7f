package dev.berth.pools;

import dev.berth.spi.Region;

/**
 * A region in a heap, covered exactly by a chain of pieces. Pieces never merge across extents. A
 * plain extent, a segment, is all memory; a {@link Range} is addresses, some with memory behind
 * them.
 */
sealed class Extent permits Range {
  final Heap heap;
  final Region region;

  /** The region's address, kept here to save a call on every aligned placement. */
  final long address;

  /** Orders the extents of a heap by age, which unlike addresses is the same on every run. */
  long rank;

  /** The piece at offset 0. Its id never changes, since splits and merges keep the left piece. */
  int first;

  Extent(Heap heap, Region region) {
    this.heap = heap;
    this.region = region;
    this.address = region.address();
  }

  /** Returns whether there is memory behind all these bytes. */
  boolean isMapped(long from, long to) {
    return true;
  }

  /** Returns how much {@link #map} would take from the device. */
  long unmappedBytes(long from, long to) {
    return 0;
  }

  /** Maps every page that these bytes touch. If it is refused, some may be left mapped and idle. */
  boolean map(long from, long to) {
    return true;
  }

  /** Unmaps pages within these bytes until that makes {@code wanted}, and returns what it made. */
  long unmap(long from, long to, long wanted) {
    return 0;
  }
}
