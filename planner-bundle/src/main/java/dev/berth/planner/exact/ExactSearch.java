package dev.berth.planner.exact;

import dev.berth.planner.exact.Brancher.Branch;
import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;

/**
 * Decides whether an instance fits in one capacity, on one thread. After Moffitt, "MiniMalloc"
 * (ASPLOS 2023), it builds layouts from the bottom up, bounds each section, and solves stretches of
 * time apart once no unplaced buffer joins them. Each step either places a buffer at its lowest
 * offset or, when that has failed, postpones it.
 *
 * <p>An early mistake can cost any amount of time, so the search runs in short attempts, each with
 * a new ranking. Their lengths follow Luby's sequence, which has no bound, so it stays complete.
 * Fixed buffers are not held to the capacity.
 */
public final class ExactSearch {
  /** What is known after an attempt. */
  public enum Verdict {
    FITS,
    IMPOSSIBLE,
    UNDECIDED
  }

  /** A placement that may yet be taken back, the scope it affects, and the state it led to. */
  private record Choice(Branch branch, Scope scope, int mark, long fingerprint) {}

  /** The shortest attempt has room for one descent, and as many decisions again to mend it. */
  private static final int DECISIONS_PER_BUFFER = 2;

  private final Instance instance;
  private final long capacity;
  private final Budget budget;
  private final SplittableRandom random;
  private final Trail trail = new Trail();
  private final Deque<Choice> choices = new ArrayDeque<>();
  private final DeadEnds deadEnds = new DeadEnds();
  private final Scope whole;
  private final Blame blame;
  private final Positions positions;
  private final Floors floors;
  private final Brancher brancher;
  private boolean viable;
  private int attempts;

  /** Prepares to search for a layout of at most {@code capacity} bytes. */
  public ExactSearch(Overlaps overlaps, long capacity, Budget budget, SplittableRandom random) {
    this.instance = overlaps.instance;
    this.capacity = capacity;
    this.budget = budget;
    this.random = random;
    whole = new Scope(0, instance.buffers(), 0, instance.sections());
    blame = new Blame(instance.sections());
    positions = new Positions(overlaps, capacity, trail, budget);
    floors = new Floors(overlaps, positions, trail, budget);
    brancher = new Brancher(overlaps, positions, floors, blame, budget);
    viable = propagate(whole);
  }

  /** Returns the bytes to fit in. */
  public long capacity() {
    return capacity;
  }

  /** Returns the layout, once an attempt has said that it {@link Verdict#FITS}. */
  public long[] layout() {
    return positions.offsets();
  }

  /** Makes up to {@code count} attempts, while the budget lasts. */
  public Verdict attempt(int count) {
    Verdict verdict = attempt();
    for (int i = 1; i < count && verdict == Verdict.UNDECIDED && !budget.isExhausted(); i++) {
      verdict = attempt();
    }
    return verdict;
  }

  /** Searches for a while. What is solved or refuted for good is kept for the next attempt. */
  public Verdict attempt() {
    brancher.rerank(random);
    long decisions = (long) DECISIONS_PER_BUFFER * (instance.buffers() + 1) * luby(++attempts);
    while (!viable || (decisions > 0 && !budget.isExhausted())) {
      if (!viable) {
        if (choices.isEmpty()) {
          return Verdict.IMPOSSIBLE;
        }
        takeBack(choices.pop());
        decisions--;
        continue;
      }
      Scope scope = choices.isEmpty() ? whole : choices.element().scope;
      Branch branch = brancher.choose(scope);
      if (branch != null) {
        place(branch, partOf(scope, branch.buffer()));
        decisions--;
      } else if (choices.isEmpty()) {
        return Verdict.FITS;
      } else {
        // The scope is solved, and to solve it another way could not help any other.
        choices.pop();
      }
    }
    restart();
    return Verdict.UNDECIDED;
  }

  private void place(Branch branch, Scope scope) {
    int mark = trail.mark();
    positions.place(branch.buffer());
    long fingerprint = positions.fingerprint(scope);
    choices.push(new Choice(branch, scope, mark, fingerprint));
    viable = !deadEnds.contains(fingerprint) && propagate(scope);
  }

  private void takeBack(Choice choice) {
    deadEnds.add(choice.fingerprint);
    trail.undoTo(choice.mark);
    blame.add(choice.branch.section());
    positions.postpone(choice.branch.buffer());
    viable = propagate(choice.scope);
  }

  private boolean propagate(Scope scope) {
    int stuck = positions.liftPostponed(scope);
    boolean fits = floors.update(scope, blame);
    if (fits && stuck >= 0) {
      blame.add(instance.birth(stuck));
    }
    return fits && stuck < 0;
  }

  private void restart() {
    if (!choices.isEmpty()) {
      trail.undoTo(choices.getLast().mark);
      choices.clear();
    }
    blame.fade();
  }

  /** Returns the smallest scope that holds an unplaced buffer. Buffers are sorted by birth. */
  private Scope partOf(Scope scope, int member) {
    budget.spend(2L * (scope.endBuffer() - scope.firstBuffer()));
    int first = member;
    int last = member;
    int end = 0;
    for (int buffer = scope.firstBuffer(); buffer < scope.endBuffer(); buffer++) {
      if (!positions.isPlaced(buffer)) {
        if (instance.birth(buffer) >= end) {
          if (buffer > member) {
            break;
          }
          first = buffer;
        }
        last = buffer;
        end = Math.max(end, instance.death(buffer));
      }
    }
    return new Scope(first, last + 1, instance.birth(first), end);
  }

  /** Returns the nth of 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, ... */
  private static int luby(int n) {
    int power = Integer.highestOneBit(n);
    return n == 2 * power - 1 ? power : luby(n - power + 1);
  }
}
