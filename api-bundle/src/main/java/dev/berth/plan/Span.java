package dev.berth.plan;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Part of a buffer's life: during the times [lower, upper), its bytes [from, to) are in use and the
 * rest are free for others. Immutable.
 */
public final class Span {
  private final long lower;
  private final long upper;
  private final long from;
  private final long to;

  Span(long lower, long upper, long from, long to) {
    this.lower = lower;
    this.upper = upper;
    this.from = from;
    this.to = to;
  }

  /** Returns the first time. */
  public long lower() {
    return lower;
  }

  /** Returns the time after the last. */
  public long upper() {
    return upper;
  }

  /** Returns the first byte in use, counted from the buffer's start. */
  public long from() {
    return from;
  }

  /** Returns the byte after the last in use, counted from the buffer's start. */
  public long to() {
    return to;
  }

  /** Returns whether no byte is in use. */
  public boolean isEmpty() {
    return from == to;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Span span
        && lower == span.lower
        && upper == span.upper
        && from == span.from
        && to == span.to;
  }

  @Override
  public int hashCode() {
    return Objects.hash(lower, upper, from, to);
  }

  /** Returns {@code L-U} when no byte is in use, and {@code L-U@from:to} otherwise. */
  @Override
  public String toString() {
    return lower + "-" + upper + (isEmpty() ? "" : "@" + from + ":" + to);
  }
}
