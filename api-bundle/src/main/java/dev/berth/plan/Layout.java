package dev.berth.plan;

/**
 * An offset for each buffer of a {@link Problem}. Immutable, and valid: it is checked when made.
 */
public final class Layout {
  private final Problem problem;
  private final long[] offsets;
  private final long size;

  private Layout(Problem problem, long[] offsets, long size) {
    this.problem = problem;
    this.offsets = offsets;
    this.size = size;
  }

  /**
   * Copies and checks offsets, in O(n log n).
   *
   * @throws IllegalArgumentException naming a buffer that is missing, out of range, misaligned,
   *     away from its fixed offset, or shares bytes with another while both use them
   */
  public static Layout of(Problem problem, long... offsets) {
    long[] copy = offsets.clone();
    if (copy.length != problem.count()) {
      throw new IllegalArgumentException(
          "there are " + copy.length + " offsets for " + problem.count() + " buffers");
    }
    long size = 0;
    for (int buffer = 0; buffer < copy.length; buffer++) {
      requireAllowed(problem, buffer, copy[buffer]);
      size = Math.max(size, copy[buffer] + problem.size(buffer));
    }
    new Sweep(problem, _ -> true).requireDisjoint(buffer -> copy[buffer]);
    return new Layout(problem, copy, size);
  }

  /** Returns the problem that this lays out. */
  public Problem problem() {
    return problem;
  }

  /** Returns the buffer's distance in bytes from the start of the block. */
  public long offset(int buffer) {
    return offsets[buffer];
  }

  /** Returns a copy of all offsets, indexed like the problem's buffers. */
  public long[] offsets() {
    return offsets.clone();
  }

  /** Returns the bytes that the block needs: the highest offset plus size of any buffer. */
  public long size() {
    return size;
  }

  /** Returns the problem's lower bound divided by the size, or 1 when the size is 0. */
  public double efficiency() {
    return size == 0 ? 1 : (double) problem.lowerBound() / size;
  }

  @Override
  public String toString() {
    return size + " bytes for " + problem;
  }

  private static void requireAllowed(Problem problem, int buffer, long offset) {
    String fault;
    if (offset < 0 || offset > Long.MAX_VALUE - problem.size(buffer)) {
      fault = "is out of range";
    } else if (offset % problem.alignment(buffer) != 0) {
      fault = "is not aligned to " + problem.alignment(buffer);
    } else if (offset != problem.fixedOffset(buffer).orElse(offset)) {
      fault = "is fixed at " + problem.fixedOffset(buffer).getAsLong();
    } else {
      return;
    }
    throw new IllegalArgumentException(
        "buffer '" + problem.name(buffer) + "' at offset " + offset + " " + fault);
  }
}
