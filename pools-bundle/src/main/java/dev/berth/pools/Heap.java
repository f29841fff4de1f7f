package dev.berth.pools;

import static dev.berth.pools.Piece.NONE;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts blocks out of extents by exact best fit, and merges them again. It only keeps books, and
 * never calls a device. No two holes are ever neighbours.
 */
final class Heap {
  /** How many holes an aligned request looks at before it skips to one that is sure to do. */
  private static final int ALIGNED_TRIES = 16;

  private final Pieces pieces = new Pieces();
  private final Holes holes;
  private final Set<Extent> extents = new LinkedHashSet<>();
  private final long granule;
  private long nextRank;

  /**
   * Creates a heap in which every size and address is a multiple of {@code granule}.
   *
   * @param largestSliver {@link #bestFit} is asked only for more than this
   */
  Heap(long granule, long largestSliver) {
    this.holes = new Holes(pieces, largestSliver);
    this.granule = granule;
  }

  /** Adds an extent, and returns the hole that covers it. */
  Piece add(Extent extent) {
    Piece hole = pieces.create(extent, 0, extent.region.size());
    hole.previous = NONE;
    hole.next = NONE;
    extent.rank = nextRank++;
    extent.first = hole.id;
    extents.add(extent);
    holes.add(hole);
    return hole;
  }

  /** Forgets one of the {@link #emptyExtents()}. */
  void remove(Extent extent) {
    Piece hole = pieces.get(extent.first);
    holes.remove(hole);
    pieces.recycle(hole);
    extents.remove(extent);
    if (extents.isEmpty()) {
      pieces.clear();
    }
  }

  /** Returns the extents without a block, oldest first. */
  List<Extent> emptyExtents() {
    List<Extent> empty = new ArrayList<>();
    for (Extent extent : extents) {
      Piece first = pieces.get(extent.first);
      if (first.isHole() && first.next == NONE) {
        empty.add(extent);
      }
    }
    return empty;
  }

  /**
   * Returns the smallest hole that fits. For an alignment above the granule, it may overlook one
   * that {@link #holesThatFit} finds, rather than scan.
   */
  @Nullable Piece bestFit(long size, long alignment) {
    return alignment <= granule ? holes.atLeast(size) : alignedFit(size, alignment);
  }

  /** Returns every hole that fits, smallest first, finding each only when it is asked for. */
  Stream<Piece> holesThatFit(long size, long alignment) {
    holes.listDownTo(size, extents);
    return Stream.iterate(holes.atLeast(size), Objects::nonNull, holes::after)
        .filter(hole -> hole.fits(size, alignment));
  }

  /** Turns a part of a hole into a block. */
  Piece take(Piece hole, long offset, long size) {
    holes.remove(hole);
    Piece block = hole;
    if (offset > hole.offset) {
      block = split(hole, offset - hole.offset);
      holes.add(hole);
    }
    if (block.size > size) {
      holes.add(split(block, size));
    }
    return block;
  }

  /** Shortens a piece that is no hole to {@code size} bytes, and returns the rest. */
  Piece split(Piece piece, long size) {
    Piece rest = pieces.create(piece.extent, piece.offset + size, piece.size - size);
    piece.size = size;
    link(rest, piece.next);
    piece.next = rest.id;
    rest.previous = piece.id;
    return rest;
  }

  /** Turns a block into a hole, together with the holes beside it. */
  void free(Piece block) {
    if (block.next != NONE) {
      Piece next = pieces.get(block.next);
      if (next.isHole()) {
        holes.remove(next);
        absorb(block, next);
      }
    }
    Piece hole = block;
    if (block.previous != NONE) {
      Piece previous = pieces.get(block.previous);
      if (previous.isHole()) {
        holes.remove(previous);
        absorb(previous, block);
        hole = previous;
      }
    }
    holes.add(hole);
  }

  private @Nullable Piece alignedFit(long size, long alignment) {
    Piece hole = holes.atLeast(size);
    for (int tries = 0; hole != null && tries < ALIGNED_TRIES; tries++) {
      if (hole.fits(size, alignment)) {
        return hole;
      }
      hole = holes.after(hole);
    }
    return holes.atLeast(size + alignment - granule);
  }

  private void absorb(Piece left, Piece right) {
    left.size += right.size;
    link(left, right.next);
    pieces.recycle(right);
  }

  private void link(Piece piece, int next) {
    piece.next = next;
    if (next != NONE) {
      pieces.get(next).previous = piece.id;
    }
  }
}
