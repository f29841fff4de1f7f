package dev.berth.pools;

import static dev.berth.pools.Piece.NONE;

import java.util.Arrays;

/** The pieces of one heap by id, with the spare ones chained for reuse. */
final class Pieces {
  private static final int INITIAL_CAPACITY = 64;

  private Piece[] table = new Piece[INITIAL_CAPACITY];
  private int nextId = NONE + 1;
  private int spare = NONE;

  Piece get(int id) {
    return table[id];
  }

  /** Returns a piece that is no hole. The caller sets its neighbours. */
  Piece create(Extent extent, long offset, long size) {
    if (spare == NONE) {
      addSpare(extent);
    }
    Piece piece = table[spare];
    spare = piece.next;
    if (piece.extent != extent) { // Skips the write barrier.
      piece.extent = extent;
    }
    piece.offset = offset;
    piece.size = size;
    return piece;
  }

  void recycle(Piece piece) {
    piece.next = spare;
    spare = piece.id;
  }

  /** Lets go of every piece, so that a peak of millions does not stay on the Java heap. */
  void clear() {
    table = new Piece[INITIAL_CAPACITY];
    nextId = NONE + 1;
    spare = NONE;
  }

  private void addSpare(Extent extent) {
    if (nextId == table.length) {
      table = Arrays.copyOf(table, 2 * nextId);
    }
    table[nextId] = new Piece(nextId, extent);
    spare = nextId++;
  }
}
