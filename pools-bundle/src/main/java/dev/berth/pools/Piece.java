package dev.berth.pools;

import dev.berth.spi.Block;
import dev.berth.spi.Region;

/**
 * A stretch of an extent: either a block that was handed out, or a hole.
 *
 * <p>Pieces are recycled, and link to each other by their ids in {@link Pieces}. A warm heap thus
 * makes no garbage and stores no reference, which would pay the collector's write barrier.
 */
final class Piece implements Block {
  /** The id that stands for no piece. */
  static final int NONE = 0;

  /** The {@link #bin} of a piece that is not a hole. */
  static final int NO_BIN = -1;

  final int id;
  Extent extent;
  long offset;
  long size;

  // The neighbours in the extent.
  int previous;
  int next;

  // A hole's place in Holes.
  int bin = NO_BIN;
  int parent;
  int left;
  int right;

  Piece(int id, Extent extent) {
    this.id = id;
    this.extent = extent;
  }

  @Override
  public Region region() {
    return extent.region;
  }

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long size() {
    return size;
  }

  long end() {
    return offset + size;
  }

  boolean isHole() {
    return bin != NO_BIN;
  }

  /** Returns the lowest offset from this piece's on whose address is aligned. */
  long lowestOffset(long alignment) {
    return Align.up(extent.address + offset, alignment) - extent.address;
  }

  /** Returns the highest aligned offset at which {@code bytes} end within this piece. */
  long highestOffset(long bytes, long alignment) {
    return Align.down(extent.address + end() - bytes, alignment) - extent.address;
  }

  boolean fits(long bytes, long alignment) {
    return lowestOffset(alignment) + bytes <= end();
  }

  /** The order of best fit: smaller first, and of equals the lower. */
  boolean precedes(Piece other) {
    if (size != other.size) {
      return size < other.size;
    }
    return extent == other.extent ? offset < other.offset : extent.rank < other.extent.rank;
  }
}
