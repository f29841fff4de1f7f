package dev.berth.pools;

import static dev.berth.pools.Piece.NONE;

import org.jspecify.annotations.Nullable;

/**
 * The holes of a heap, in the order of {@link Piece#precedes}.
 *
 * <p>Sizes fall into 1,024 bins for each doubling, and two levels of bitmaps find the next bin that
 * is not empty. Most bins hold one hole or none. Each is a treap all the same, so that the order is
 * exact and a million holes of one size cost a short descent rather than a scan.
 *
 * <p>Best fit leaves slivers, and in a large heap they are most of the holes. Those smaller than
 * any request so far are marked as holes, but not listed.
 */
final class Holes {
  private static final int SUB_BITS = 10;

  /** The narrowest bins span 64 bytes. */
  private static final long FINEST = 64L << SUB_BITS;

  /** Holes this large are few, and share the last bin. */
  private static final long HUGE = 4L << 30;

  private static final int WORD_BITS = 6;
  private static final int BINS = binOf(HUGE) + 1;

  /** The {@link Piece#bin} of a sliver. */
  private static final int UNLISTED = -2;

  private final Pieces pieces;
  private final int[] roots = new int[BINS];

  /** A bit for each bin that holds a hole, and room to ask about the bin past the last. */
  private final long[] usedBins = new long[BINS / Long.SIZE + 1];

  /** A bit for each word of {@link #usedBins} that is not 0. */
  private final long[] usedWords = new long[usedBins.length / Long.SIZE + 1];

  private long largestSliver;

  Holes(Pieces pieces, long largestSliver) {
    this.pieces = pieces;
    this.largestSliver = largestSliver;
  }

  /** Lists the slivers of these extents, and all later ones, if a request could use one. */
  void listDownTo(long size, Iterable<Extent> extents) {
    if (size > largestSliver) {
      return;
    }
    largestSliver = 0;
    for (Extent extent : extents) {
      for (int id = extent.first; id != NONE; id = pieces.get(id).next) {
        if (pieces.get(id).bin == UNLISTED) {
          add(pieces.get(id));
        }
      }
    }
  }

  /** Returns the first listed hole of {@code size} bytes or more. */
  @Nullable Piece atLeast(long size) {
    // The request's own bin comes first: that is where an equal buffer has just left its hole.
    int bin = binOf(size);
    Piece best = null;
    for (int id = roots[bin]; id != NONE; ) {
      Piece hole = pieces.get(id);
      if (hole.size >= size) {
        best = hole;
        id = hole.left;
      } else {
        id = hole.right;
      }
    }
    return best != null ? best : firstFrom(bin + 1);
  }

  /** Returns the hole that follows in order. */
  @Nullable Piece after(Piece hole) {
    if (hole.right != NONE) {
      return leftmost(hole.right);
    }
    for (Piece child = hole; child.parent != NONE; child = pieces.get(child.parent)) {
      if (pieces.get(child.parent).left == child.id) {
        return pieces.get(child.parent);
      }
    }
    return firstFrom(hole.bin + 1);
  }

  void add(Piece hole) {
    if (hole.size <= largestSliver) {
      hole.bin = UNLISTED;
      return;
    }
    int bin = binOf(hole.size);
    hole.bin = bin;
    hole.parent = NONE;
    hole.left = NONE;
    hole.right = NONE;
    if (roots[bin] == NONE) {
      roots[bin] = hole.id;
      int word = bin >> WORD_BITS;
      usedBins[word] |= 1L << bin;
      usedWords[word >> WORD_BITS] |= 1L << word;
    } else {
      addBelow(pieces.get(roots[bin]), hole);
    }
  }

  void remove(Piece hole) {
    int bin = hole.bin;
    if (bin == UNLISTED) {
      hole.bin = Piece.NO_BIN;
      return;
    }
    if ((hole.parent | hole.left | hole.right) == NONE) {
      roots[bin] = NONE;
      int word = bin >> WORD_BITS;
      usedBins[word] &= ~(1L << bin);
      if (usedBins[word] == 0) {
        usedWords[word >> WORD_BITS] &= ~(1L << word);
      }
    } else {
      removeFromTreap(hole);
    }
    hole.bin = Piece.NO_BIN;
  }

  private static int binOf(long size) {
    long bounded = Math.min(size, HUGE);
    int zeros = Long.numberOfLeadingZeros(bounded | FINEST);
    int doublings = Long.numberOfLeadingZeros(FINEST) - zeros;
    return (doublings << SUB_BITS) + (int) (bounded >>> (Long.SIZE - 1 - SUB_BITS - zeros));
  }

  private @Nullable Piece firstFrom(int bin) {
    int word = bin >> WORD_BITS;
    long bins = usedBins[word] & (-1L << bin);
    if (bins == 0) {
      int group = word >> WORD_BITS;
      long words = usedWords[group] & (-2L << word);
      while (words == 0) {
        if (++group == usedWords.length) {
          return null;
        }
        words = usedWords[group];
      }
      word = group * Long.SIZE + Long.numberOfTrailingZeros(words);
      bins = usedBins[word];
    }
    return leftmost(roots[word * Long.SIZE + Long.numberOfTrailingZeros(bins)]);
  }

  private Piece leftmost(int root) {
    Piece hole = pieces.get(root);
    while (hole.left != NONE) {
      hole = pieces.get(hole.left);
    }
    return hole;
  }

  private void addBelow(Piece root, Piece hole) {
    Piece parent = root;
    while (true) {
      boolean goesLeft = hole.precedes(parent);
      int child = goesLeft ? parent.left : parent.right;
      if (child != NONE) {
        parent = pieces.get(child);
      } else if (goesLeft) {
        parent.left = hole.id;
        break;
      } else {
        parent.right = hole.id;
        break;
      }
    }
    hole.parent = parent.id;
    while (hole.parent != NONE && priority(hole.id) > priority(hole.parent)) {
      rotateUp(hole);
    }
  }

  private void removeFromTreap(Piece hole) {
    while (hole.left != NONE && hole.right != NONE) {
      rotateUp(pieces.get(priority(hole.left) > priority(hole.right) ? hole.left : hole.right));
    }
    replace(hole, hole.left != NONE ? hole.left : hole.right);
  }

  /** Makes a hole the parent of its parent, keeping the order. */
  private void rotateUp(Piece hole) {
    Piece parent = pieces.get(hole.parent);
    replace(parent, hole.id);
    int inner;
    if (parent.left == hole.id) {
      inner = hole.right;
      parent.left = inner;
      hole.right = parent.id;
    } else {
      inner = hole.left;
      parent.right = inner;
      hole.left = parent.id;
    }
    parent.parent = hole.id;
    if (inner != NONE) {
      pieces.get(inner).parent = parent.id;
    }
  }

  /** Hangs a subtree, which may be empty, where {@code old} hangs. */
  private void replace(Piece old, int subtree) {
    if (old.parent == NONE) {
      roots[old.bin] = subtree;
    } else if (pieces.get(old.parent).left == old.id) {
      pieces.get(old.parent).left = subtree;
    } else {
      pieces.get(old.parent).right = subtree;
    }
    if (subtree != NONE) {
      pieces.get(subtree).parent = old.parent;
    }
  }

  /** Scrambles an id: ids often rise with addresses, and a treap needs the two unrelated. */
  private static int priority(int id) {
    int mixed = id * 0x9E3779B9;
    return (mixed ^ (mixed >>> 15)) * 0x85EBCA6B;
  }
}
