package dev.berth.planner.pack;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Builds a layout from the bottom up. It finds a valley in the outline of what is placed, and puts
 * there the best buffer whose life fits inside. If there is none, the valley is filled in.
 *
 * <p>It never looks at pairs of buffers, so its time hardly depends on how many are alive at once.
 * It treats each buffer as one solid rectangle and knows nothing of fixed offsets.
 */
public final class Skyline {
  /** The priority of a buffer that is not to be placed. */
  static final double LEAVE_OUT = -1;

  private static final long WALL = Long.MAX_VALUE;

  /** A flat stretch of the outline. */
  private record Ledge(int start, int end, long level) {}

  private final Instance instance;
  private final Budget budget;
  private final Waiting waiting;

  /** Prepares for any number of passes, on one thread. */
  public Skyline(Instance instance, Budget budget) {
    this.instance = instance;
    this.budget = budget;
    this.waiting = new Waiting(instance, budget);
  }

  /** Returns priorities for a single pass: long lives matter most, and large sizes next. */
  public static double[] defaultPriorities(Instance instance) {
    double[] priorities = new double[instance.buffers()];
    Arrays.setAll(
        priorities,
        b -> (instance.death(b) - instance.birth(b)) * Math.sqrt((double) instance.height(b)));
    return priorities;
  }

  /**
   * Writes offsets from {@code ground} up into {@code offsets}.
   *
   * @return false if the budget ran out first
   */
  public boolean pack(double[] priorities, long ground, long[] offsets) {
    // The outline is the current ledge and a stack for each side, nearest ledge on top.
    Deque<Ledge> left = new ArrayDeque<>();
    Deque<Ledge> right = new ArrayDeque<>();
    left.push(new Ledge(0, 0, WALL));
    right.push(new Ledge(instance.sections(), instance.sections(), WALL));
    Ledge here = new Ledge(0, instance.sections(), ground);
    int unplaced = waiting.refill(priorities);
    while (unplaced > 0 && !budget.isExhausted()) {
      budget.spend(20);
      long leftLevel = left.element().level;
      long rightLevel = right.element().level;
      if (leftLevel == here.level) {
        here = new Ledge(left.pop().start, here.end, here.level);
      } else if (rightLevel == here.level) {
        here = new Ledge(here.start, right.pop().end, here.level);
      } else if (leftLevel < here.level) {
        right.push(here);
        here = left.pop();
      } else if (rightLevel < here.level) {
        left.push(here);
        here = right.pop();
      } else {
        int buffer = waiting.takeBestWithin(here.start, here.end);
        if (buffer == Waiting.NONE) {
          here = new Ledge(here.start, here.end, Math.min(leftLevel, rightLevel));
        } else {
          offsets[buffer] = instance.alignUp(buffer, here.level);
          long top = offsets[buffer] + instance.height(buffer);
          Ledge roof = new Ledge(instance.birth(buffer), instance.death(buffer), top);
          pushUnlessEmpty(left, here.start, roof.start, here.level);
          pushUnlessEmpty(right, roof.end, here.end, here.level);
          here = roof;
          unplaced--;
        }
      }
    }
    return unplaced == 0;
  }

  private static void pushUnlessEmpty(Deque<Ledge> side, int start, int end, long level) {
    if (start < end) {
      side.push(new Ledge(start, end, level));
    }
  }
}
