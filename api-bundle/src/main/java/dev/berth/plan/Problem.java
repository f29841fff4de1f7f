package dev.berth.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Buffers to lay out: each has a size and is alive during the times [lower, upper). Two buffers may
 * share bytes only if they never use them at the same time.
 *
 * <p>Buffers are numbered from 0 in the order added; any other number is an {@link
 * IndexOutOfBoundsException}. A problem is immutable, and takes 24 bytes for each plain buffer.
 */
public final class Problem {
  private static final int MAX_BUFFERS = 5_000_000;
  private static final long MAX_SIZE = 1L << 44;

  /** Leaves planners room to add a few offsets together without overflow. */
  private static final long MAX_TOTAL = 1L << 60;

  private static final long NONE = -1;

  private final int count;
  private final Column lowers;
  private final Column uppers;
  private final Column sizes;
  private final Column alignments;
  private final Column fixedOffsets;
  private final Column hints;
  private final BitSet weightGradients;
  private final List<@Nullable String> names;
  private final Map<Integer, List<Span>> gaps = new HashMap<>();
  private final long lowerBound;

  private Problem(Builder builder) {
    count = builder.count;
    lowers = builder.lowers.copy(count);
    uppers = builder.uppers.copy(count);
    sizes = builder.sizes.copy(count);
    alignments = builder.alignments.copy(count);
    fixedOffsets = builder.fixedOffsets.copy(count);
    hints = builder.hints.copy(count);
    weightGradients = (BitSet) builder.weightGradients.clone();
    names = new ArrayList<>(builder.names);
    builder.gaps.forEach((buffer, spans) -> gaps.put(buffer, List.copyOf(spans.values())));
    requireAddressable();
    new Sweep(this, buffer -> fixedOffsets.get(buffer) != NONE).requireDisjoint(fixedOffsets::get);
    lowerBound = new Sweep(this, _ -> true).peakLoad();
  }

  /** Starts a problem with no buffers. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the number of buffers. */
  public int count() {
    return count;
  }

  /** Returns the most bytes in use at one time, which no layout can go below. */
  public long lowerBound() {
    return lowerBound;
  }

  /** Returns the buffer's name, or its number if it has none. */
  public String name(int buffer) {
    String name = checked(buffer) < names.size() ? names.get(buffer) : null;
    return name != null ? name : Integer.toString(buffer);
  }

  /** Returns the first time at which the buffer is alive. */
  public long lower(int buffer) {
    return lowers.get(checked(buffer));
  }

  /** Returns the first time at which the buffer is no longer alive. */
  public long upper(int buffer) {
    return uppers.get(checked(buffer));
  }

  /** Returns the buffer's size in bytes. */
  public long size(int buffer) {
    return sizes.get(checked(buffer));
  }

  /** Returns the number that the buffer's offset must be a multiple of; 1 by default. */
  public long alignment(int buffer) {
    return alignments.get(checked(buffer));
  }

  /** Returns the offset that the buffer must have, if any. */
  public OptionalLong fixedOffset(int buffer) {
    return optional(fixedOffsets.get(checked(buffer)));
  }

  /** Returns an offset that is worth trying, if any. Planners may ignore it. */
  public OptionalLong hint(int buffer) {
    return optional(hints.get(checked(buffer)));
  }

  /** Returns whether the buffer holds a weight gradient. Planners may ignore it. */
  public boolean isWeightGradient(int buffer) {
    return weightGradients.get(checked(buffer));
  }

  /** Returns the buffer's gaps in order of time. A planner that ignores them only wastes room. */
  public List<Span> gaps(int buffer) {
    checked(buffer);
    return gaps.isEmpty() ? List.of() : gaps.getOrDefault(buffer, List.of());
  }

  /** Returns which bytes the buffer uses when: its life less its gaps, in order, none empty. */
  public List<Span> uses(int buffer) {
    long size = size(buffer);
    if (size == 0) {
      return List.of();
    }
    long time = lower(buffer);
    if (gaps(buffer).isEmpty()) {
      return List.of(new Span(time, upper(buffer), 0, size));
    }
    List<Span> uses = new ArrayList<>();
    for (Span gap : gaps(buffer)) {
      if (time < gap.lower()) {
        uses.add(new Span(time, gap.lower(), 0, size));
      }
      if (!gap.isEmpty()) {
        uses.add(gap);
      }
      time = gap.upper();
    }
    if (time < upper(buffer)) {
      uses.add(new Span(time, upper(buffer), 0, size));
    }
    return List.copyOf(uses);
  }

  @Override
  public String toString() {
    return count + " buffers with a lower bound of " + lowerBound + " bytes";
  }

  /** The lower bound, raised to hold each buffer by itself at its fixed offset. */
  long evidentBound() {
    long bound = lowerBound;
    for (int buffer = 0; buffer < count; buffer++) {
      bound = Math.max(bound, fixedOffset(buffer).orElse(0) + size(buffer));
    }
    return bound;
  }

  private void requireAddressable() {
    long total = 0;
    long highestFixed = 0;
    for (int buffer = 0; buffer < count; buffer++) {
      total += size(buffer) + alignment(buffer) - 1;
      highestFixed = Math.max(highestFixed, fixedOffsets.get(buffer));
      if (highestFixed > MAX_TOTAL - total) {
        throw new IllegalArgumentException(
            "the buffers up to '" + name(buffer) + "' take more than 2^60 bytes end to end");
      }
    }
  }

  private int checked(int buffer) {
    return Objects.checkIndex(buffer, count);
  }

  private static OptionalLong optional(long offset) {
    return offset == NONE ? OptionalLong.empty() : OptionalLong.of(offset);
  }

  /**
   * Collects buffers, on one thread. Each call after {@link #add} describes the buffer added last:
   *
   * <pre>{@code
   * builder.add(0, 10, 4096).named("input").alignedTo(64).gap(3, 7);
   * }</pre>
   *
   * <p>A bad value is an {@link IllegalArgumentException} that changes nothing, and describing a
   * buffer before any is added is an {@link IllegalStateException}.
   */
  public static final class Builder {
    private final Column lowers = new Column(0);
    private final Column uppers = new Column(0);
    private final Column sizes = new Column(0);
    private final Column alignments = new Column(1);
    private final Column fixedOffsets = new Column(NONE);
    private final Column hints = new Column(NONE);
    private final BitSet weightGradients = new BitSet();
    private final List<@Nullable String> names = new ArrayList<>();
    private final Map<Integer, NavigableMap<Long, Span>> gaps = new HashMap<>();
    private int count;

    private Builder() {}

    /** Adds one of at most 5 million buffers, of 0 to 2^44 bytes, alive during [lower, upper). */
    public Builder add(long lower, long upper, long size) {
      if (count == MAX_BUFFERS) {
        throw new IllegalArgumentException("a plan holds at most 5,000,000 buffers");
      }
      if (upper <= lower) {
        throw new IllegalArgumentException(
            "lifetime [" + lower + ", " + upper + ") is empty: it must end after it starts");
      }
      if (size < 0 || size > MAX_SIZE) {
        throw new IllegalArgumentException("size " + size + " must be 0 to 2^44 bytes");
      }
      lowers.set(count, lower);
      uppers.set(count, upper);
      sizes.set(count++, size);
      return this;
    }

    /** Names the buffer in messages and reports. Names need not be unique. */
    public Builder named(String name) {
      Objects.requireNonNull(name, "name");
      while (names.size() <= last()) {
        names.add(null);
      }
      names.set(last(), name);
      return this;
    }

    /** Makes the offset a multiple of {@code alignment}: any number from 1 to 2^44. */
    public Builder alignedTo(long alignment) {
      if (alignment < 1 || alignment > MAX_SIZE) {
        throw new IllegalArgumentException("alignment " + alignment + " must be 1 to 2^44");
      }
      requireAligned(fixedOffsets.get(last()), alignment);
      alignments.set(last(), alignment);
      return this;
    }

    /** Fixes the buffer's offset, which must suit its alignment. */
    public Builder fixedAt(long offset) {
      requireOffset("offset", offset);
      requireAligned(offset, alignments.get(last()));
      fixedOffsets.set(last(), offset);
      return this;
    }

    /** Suggests an offset, such as the one from an earlier layout. */
    public Builder hintedAt(long offset) {
      requireOffset("hint", offset);
      hints.set(last(), offset);
      return this;
    }

    /** Marks the buffer as a weight gradient. */
    public Builder weightGradient() {
      weightGradients.set(last());
      return this;
    }

    /** Says that the buffer is not in use during [lower, upper). */
    public Builder gap(long lower, long upper) {
      return gap(lower, upper, 0, 0);
    }

    /**
     * Says that only the bytes [from, to) of the buffer are in use during [lower, upper). Gaps may
     * come in any order, but must lie within the lifetime and not overlap each other.
     */
    public Builder gap(long lower, long upper, long from, long to) {
      Span gap = new Span(lower, upper, from, to);
      long start = lowers.get(last());
      long end = uppers.get(last());
      if (lower < start || upper <= lower || end < upper) {
        throw new IllegalArgumentException(
            "gap " + gap + " must be a non-empty part of the lifetime " + start + "-" + end);
      }
      if (from < 0 || to < from || sizes.get(last()) < to) {
        throw new IllegalArgumentException(
            "gap " + gap + " must name bytes in order within 0:" + sizes.get(last()));
      }
      NavigableMap<Long, Span> others = gaps.computeIfAbsent(last(), _ -> new TreeMap<>());
      Map.Entry<Long, Span> before = others.lowerEntry(upper);
      if (before != null && before.getValue().upper() > lower) {
        throw new IllegalArgumentException("gap " + gap + " overlaps gap " + before.getValue());
      }
      others.put(lower, gap);
      return this;
    }

    /**
     * Returns the problem so far, in O(n log n). The builder stays usable.
     *
     * @throws IllegalArgumentException if two buffers collide at their fixed offsets, or all
     *     buffers end to end would take more than 2^60 bytes
     */
    public Problem build() {
      return new Problem(this);
    }

    private int last() {
      if (count == 0) {
        throw new IllegalStateException("add a buffer before describing it");
      }
      return count - 1;
    }

    private static void requireOffset(String role, long offset) {
      if (offset < 0 || offset > MAX_TOTAL) {
        throw new IllegalArgumentException(role + " " + offset + " must be 0 to 2^60");
      }
    }

    private static void requireAligned(long offset, long alignment) {
      if (offset != NONE && offset % alignment != 0) {
        throw new IllegalArgumentException(
            "offset " + offset + " must be a multiple of the alignment " + alignment);
      }
    }
  }
}
