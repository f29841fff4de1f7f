package dev.berth.planner.model;

import dev.berth.plan.Problem;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A problem in normal form. Immutable, so threads share it.
 *
 * <ul>
 *   <li>A buffer is one or more <em>pieces</em>: rectangles that move up and down together. Only a
 *       buffer with gaps has several, and one that never uses a byte is left out.
 *   <li>Time is counted in <em>sections</em>, and addresses in <em>units</em>. Only what is named a
 *       size or a capacity is in bytes.
 *   <li>Buffers are sorted by birth, death and size, and time runs in a canonical direction.
 * </ul>
 *
 * <p>So shuffling, renaming, scaling or reversing a problem of plain buffers gives the same
 * instance, which takes the same work.
 */
public final class Instance {
  private final long unit;
  private final int sections;

  private final int[] sources;
  private final int[] births;
  private final int[] deaths;
  private final long[] sizes;
  private final long[] alignments;
  private final long[] fixedOffsets;
  private final int[] firstPieces;

  private final int[] owners;
  private final int[] starts;
  private final int[] ends;
  private final long[] froms;
  private final long[] tos;

  /** In bytes, for each buffer of the draft: its fixed offset, or else 0. */
  private final long[] defaultOffsets;

  private final long sizeBound;

  /** Normalises a full draft. */
  public Instance(Draft draft) {
    unit = draft.unit();
    long[] draftTos = new long[draft.pieces];
    Arrays.setAll(draftTos, piece -> Math.ceilDiv(draft.tos[piece], unit));
    Timeline timeline = Timeline.of(draft.lowers, draft.uppers).inCanonicalDirection(draftTos);
    sections = timeline.sections;

    int[] order = Order.ascending(draft.buffersInUse(), source -> draft.sizes[source]);
    order = Order.ascending(order, source -> deathOf(source, draft, timeline));
    sources = Order.ascending(order, source -> birthOf(source, draft, timeline));

    births = new int[sources.length];
    deaths = new int[sources.length];
    sizes = new long[sources.length];
    alignments = new long[sources.length];
    fixedOffsets = new long[sources.length];
    firstPieces = new int[sources.length + 1];
    owners = new int[draft.pieces];
    starts = new int[draft.pieces];
    ends = new int[draft.pieces];
    froms = new long[draft.pieces];
    tos = new long[draft.pieces];
    for (int buffer = 0; buffer < sources.length; buffer++) {
      copy(buffer, draft, timeline, draftTos);
    }
    defaultOffsets = new long[draft.buffers];
    Arrays.setAll(defaultOffsets, source -> Math.max(0, draft.fixedOffsets[source]));
    sizeBound = sizeBoundOf(draft, draftTos);
  }

  /** Normalises a problem. */
  public static Instance of(Problem problem) {
    return new Instance(Draft.of(problem));
  }

  private void copy(int buffer, Draft draft, Timeline timeline, long[] draftTos) {
    int source = sources[buffer];
    boolean movable = draft.fixedOffsets[source] == Draft.MOVABLE;
    births[buffer] = birthOf(source, draft, timeline);
    deaths[buffer] = deathOf(source, draft, timeline);
    sizes[buffer] = draft.sizes[source];
    alignments[buffer] = movable ? Math.max(1, draft.alignments[source] / unit) : 1;
    fixedOffsets[buffer] = movable ? Draft.MOVABLE : draft.fixedOffsets[source] / unit;
    int piece = firstPieces[buffer];
    for (int i = draft.firstPieces[source]; i < draft.firstPieces[source + 1]; i++, piece++) {
      owners[piece] = buffer;
      starts[piece] = timeline.starts[i];
      ends[piece] = timeline.ends[i];
      froms[piece] = draft.froms[i] / unit;
      tos[piece] = draftTos[i];
    }
    firstPieces[buffer + 1] = piece;
  }

  // A buffer's pieces are in order of time, forwards or backwards.
  private static int birthOf(int source, Draft draft, Timeline timeline) {
    int[] first = draft.firstPieces;
    return Math.min(timeline.starts[first[source]], timeline.starts[first[source + 1] - 1]);
  }

  private static int deathOf(int source, Draft draft, Timeline timeline) {
    int[] first = draft.firstPieces;
    return Math.max(timeline.ends[first[source]], timeline.ends[first[source + 1] - 1]);
  }

  /** Rounding up to units wastes bytes in every piece of a section but the highest. */
  private long sizeBoundOf(Draft draft, long[] draftTos) {
    long padding = 0;
    for (int piece = 0; piece < draft.pieces; piece++) {
      padding = Math.max(padding, draftTos[piece] * unit - draft.tos[piece]);
    }
    long bound = Arrays.stream(Profiles.loads(this)).max().orElse(0) * unit - padding;
    for (int source = 0; source < draft.buffers; source++) {
      bound = Math.max(bound, defaultOffsets[source] + draft.sizes[source]);
    }
    return bound;
  }

  /** Returns the bytes in a unit. */
  public long unit() {
    return unit;
  }

  /** Returns the number of sections. */
  public int sections() {
    return sections;
  }

  /** Returns the number of buffers. */
  public int buffers() {
    return sources.length;
  }

  /** Returns the number of pieces. */
  public int pieces() {
    return owners.length;
  }

  /** Returns the number that the buffer had in the problem or draft. */
  public int source(int buffer) {
    return sources[buffer];
  }

  /** Returns the first section of any of the buffer's pieces. */
  public int birth(int buffer) {
    return births[buffer];
  }

  /** Returns the section after the last of any of the buffer's pieces. */
  public int death(int buffer) {
    return deaths[buffer];
  }

  /** Returns the buffer's size in bytes. */
  public long size(int buffer) {
    return sizes[buffer];
  }

  /** Returns the units that hold the whole buffer. */
  public long height(int buffer) {
    return Math.ceilDiv(sizes[buffer], unit);
  }

  /** Returns the number of units that the buffer's offset must be a multiple of. */
  public long alignment(int buffer) {
    return alignments[buffer];
  }

  /** Returns the lowest offset from {@code offset} up that suits the buffer's alignment. */
  public long alignUp(int buffer, long offset) {
    long alignment = alignments[buffer];
    return alignment == 1 ? offset : Math.ceilDiv(offset, alignment) * alignment;
  }

  /** Returns whether the buffer's offset is given. */
  public boolean isFixed(int buffer) {
    return fixedOffsets[buffer] != Draft.MOVABLE;
  }

  /** Returns the offset of a buffer that {@link #isFixed}. */
  public long fixedOffset(int buffer) {
    return fixedOffsets[buffer];
  }

  /** Returns whether the buffer is one whole rectangle that is free to move. */
  public boolean isPlain(int buffer) {
    int piece = firstPieces[buffer];
    return !isFixed(buffer)
        && firstPieces[buffer + 1] == piece + 1
        && froms[piece] == 0
        && tos[piece] * unit >= sizes[buffer];
  }

  /** Returns whether every buffer {@link #isPlain}, in O(n). */
  public boolean isPlain() {
    return IntStream.range(0, buffers()).allMatch(this::isPlain);
  }

  /** Returns the first of the buffer's pieces, which are numbered in a row. */
  public int firstPiece(int buffer) {
    return firstPieces[buffer];
  }

  /** Returns the piece after the buffer's last. */
  public int endPiece(int buffer) {
    return firstPieces[buffer + 1];
  }

  /** Returns the buffer that the piece is part of. */
  public int owner(int piece) {
    return owners[piece];
  }

  /** Returns the piece's first section. */
  public int start(int piece) {
    return starts[piece];
  }

  /** Returns the section after the piece's last. */
  public int end(int piece) {
    return ends[piece];
  }

  /** Returns how far the piece's bottom is above its buffer's offset. */
  public long from(int piece) {
    return froms[piece];
  }

  /** Returns how far the piece's top is above its buffer's offset. */
  public long to(int piece) {
    return tos[piece];
  }

  /** Returns a size that no layout goes below. */
  public long sizeBound() {
    return sizeBound;
  }

  /** Returns the size of a layout. */
  public long sizeOf(long[] offsets) {
    long size = sizeBound; // which covers the buffers that were left out
    for (int buffer = 0; buffer < offsets.length; buffer++) {
      size = Math.max(size, offsets[buffer] * unit + sizes[buffer]);
    }
    return size;
  }

  /** Returns the highest offset, alignment aside, at which the buffer is within a capacity. */
  public long ceiling(int buffer, long capacity) {
    return Math.floorDiv(capacity - sizes[buffer], unit);
  }

  /** Returns the least size above {@code capacity} at which some buffer could end. */
  public long nextSizeAbove(long capacity) {
    long next = Long.MAX_VALUE;
    for (int buffer = 0; buffer < buffers(); buffer++) {
      next = Math.min(next, (ceiling(buffer, capacity) + 1) * unit + sizes[buffer]);
    }
    return next;
  }

  /** Turns a layout into offsets in bytes, indexed like the problem or draft. */
  public long[] toBytes(long[] offsets) {
    long[] bytes = defaultOffsets.clone();
    for (int buffer = 0; buffer < offsets.length; buffer++) {
      bytes[sources[buffer]] = offsets[buffer] * unit;
    }
    return bytes;
  }
}
