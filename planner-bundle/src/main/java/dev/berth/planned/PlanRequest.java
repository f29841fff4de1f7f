package dev.berth.planned;

import static java.util.Objects.requireNonNull;

import dev.berth.Request;
import dev.berth.Sizes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bytes for the steps [start, end) of a {@link MemoryPlan}. Immutable: each choice returns a
 * changed copy, and throws {@link IllegalArgumentException} for a value that can never be right.
 */
public final class PlanRequest {
  // The choices are set only on a fresh copy, before anyone else can see it.
  final long size;
  final int start;
  final int end;
  long alignment = 1;
  List<Integer> steps = List.of();
  Lifespan lifespan = Lifespan.PASS;
  boolean isWeightGradient;
  boolean isSwapped;
  @Nullable Path file;
  long fileOffset;
  @Nullable String name;

  private PlanRequest(long size, int start, int end) {
    this.size = size;
    this.start = start;
    this.end = end;
  }

  /** Asks for 1 to 2^44 bytes, used at each step from {@code start} to just before {@code end}. */
  public static PlanRequest of(long size, int start, int end) {
    if (size < 1 || size > Request.MAX_SIZE) {
      throw new IllegalArgumentException(
          "The size is " + size + ", but must be from 1 to " + Request.MAX_SIZE + " bytes");
    }
    if (start < 0 || end <= start) {
      throw new IllegalArgumentException(
          "The lifetime is [%d, %d), but must start at 0 or later and end after it starts"
              .formatted(start, end));
    }
    return new PlanRequest(size, start, end);
  }

  /** Names the only steps of the lifetime that use the bytes, in any order. */
  public PlanRequest usedAt(int... steps) {
    if (steps.length == 0 || Arrays.stream(steps).anyMatch(step -> step < start || step >= end)) {
      throw new IllegalArgumentException(
          "The steps are %s, but must be one or more within the lifetime [%d, %d)"
              .formatted(Arrays.toString(steps), start, end));
    }
    PlanRequest copy = copy();
    copy.steps = Arrays.stream(steps).sorted().distinct().boxed().toList();
    return copy;
  }

  /** Says how long the contents must be kept; {@link Lifespan#PASS} by default. */
  public PlanRequest lifespan(Lifespan lifespan) {
    PlanRequest copy = copy();
    copy.lifespan = requireNonNull(lifespan, "lifespan");
    return copy;
  }

  /** Aligns the slice's address to a power of two. By default slices are packed byte to byte. */
  public PlanRequest alignedTo(long alignment) {
    PlanRequest copy = copy();
    copy.alignment = Request.of(size).alignedTo(alignment).alignment();
    return copy;
  }

  /** Marks a weight gradient, for planners that keep those apart. */
  public PlanRequest weightGradient() {
    PlanRequest copy = copy();
    copy.isWeightGradient = true;
    return copy;
  }

  /**
   * Streams the contents from a file, starting at {@code offset}, and sets the lifespan to {@link
   * Lifespan#MODEL}. The file is only read: changes may be lost unless {@link #swapped()} too.
   */
  public PlanRequest backedBy(Path file, long offset) {
    if (offset < 0) {
      throw new IllegalArgumentException(
          "The offset in " + file + " is " + offset + ", but must be 0 or more");
    }
    PlanRequest copy = lifespan(Lifespan.MODEL);
    copy.file = requireNonNull(file, "file");
    copy.fileOffset = offset;
    return copy;
  }

  /**
   * Streams data that the steps write: between uses it waits in the swap file, for as long as its
   * lifespan says. With {@link Lifespan#MODEL} and no file behind it, it starts as zeros.
   */
  public PlanRequest swapped() {
    PlanRequest copy = copy();
    copy.isSwapped = true;
    return copy;
  }

  /** Names the request in messages. */
  public PlanRequest named(String name) {
    PlanRequest copy = copy();
    copy.name = requireNonNull(name, "name");
    return copy;
  }

  @Override
  public String toString() {
    String what = "%s for steps [%d, %d)".formatted(Sizes.format(size), start, end);
    return name == null ? what : "'" + name + "' (" + what + ")";
  }

  boolean isStreamed() {
    return file != null || isSwapped;
  }

  int firstUse() {
    return steps.isEmpty() ? start : steps.getFirst();
  }

  int lastUse() {
    return steps.isEmpty() ? end - 1 : steps.getLast();
  }

  private PlanRequest copy() {
    PlanRequest copy = new PlanRequest(size, start, end);
    copy.alignment = alignment;
    copy.steps = steps;
    copy.lifespan = lifespan;
    copy.isWeightGradient = isWeightGradient;
    copy.isSwapped = isSwapped;
    copy.file = file;
    copy.fileOffset = fileOffset;
    copy.name = name;
    return copy;
  }
}
