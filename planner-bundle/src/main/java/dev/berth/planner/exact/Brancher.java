package dev.berth.planner.exact;

import dev.berth.planner.model.Budget;
import dev.berth.planner.model.Instance;
import dev.berth.planner.model.Profiles;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what to decide next. Any <em>valley</em> will do: a run of sections with one floor and
 * higher floors on both sides. Nothing can get beneath a buffer that is placed there.
 *
 * <p>The published method always takes the lowest valley. This takes the section most likely to
 * fail: few buffers to choose from, little slack, and much blame. A mistake then shows soon after
 * it is made, rather than under a pile of unrelated choices.
 */
final class Brancher {
  /** A buffer to place on the floor of a section, or else to postpone. */
  record Branch(int buffer, int section) {}

  private record Valley(int start, int end, int section, double ease) {}

  /** Favours a buffer for each way in which it leaves the outline simpler. */
  private static final double SNUG_BONUS = 1.5;

  /** Slack below this share of the capacity counts as about none. */
  private static final double NEGLIGIBLE_SLACK = 0.01;

  private static final Ranking[] RANKINGS = Ranking.values();

  private final Instance instance;
  private final Overlaps overlaps;
  private final Positions positions;
  private final Floors floors;
  private final Blame blame;
  private final Budget budget;
  private final double[] fullness;
  private final double[] scores;
  private int rankings;

  Brancher(Overlaps overlaps, Positions positions, Floors floors, Blame blame, Budget budget) {
    this.instance = overlaps.instance;
    this.overlaps = overlaps;
    this.positions = positions;
    this.floors = floors;
    this.blame = blame;
    this.budget = budget;
    long[] loads = Profiles.loads(instance);
    double peak = (double) Arrays.stream(loads).max().orElse(1);
    fullness = Arrays.stream(loads).mapToDouble(load -> load / peak).toArray();
    scores = new double[instance.buffers()];
  }

  /** Moves on to the next ranking of the buffers. */
  void rerank(SplittableRandom random) {
    RANKINGS[rankings++ % RANKINGS.length].score(instance, fullness, random, scores);
    budget.spend(50L * scores.length);
  }

  /** Returns the next decision in a scope, or null if all its buffers are placed. */
  @Nullable Branch choose(Scope scope) {
    Valley hardest = null;
    budget.spend(2L * (scope.end() - scope.start()));
    for (int start = scope.start(), end; start < scope.end(); start = end) {
      long floor = floors.floor(start);
      end = start + 1;
      while (end < scope.end() && floors.floor(end) == floor) {
        end++;
      }
      if (floor < floorOrWall(start - 1, scope) && floor < floorOrWall(end, scope)) {
        Valley valley = survey(start, end);
        hardest = hardest == null || valley.ease < hardest.ease ? valley : hardest;
      }
    }
    if (hardest == null) {
      return null;
    }
    int buffer = bestBuffer(hardest, scope);
    return new Branch(
        instance.isPlain(buffer) ? buffer : positions.lowestUnder(buffer), hardest.section);
  }

  private Valley survey(int start, int end) {
    int hardest = start;
    double least = Double.POSITIVE_INFINITY;
    for (int section = start; section < end; section++) {
      double ease = ease(section);
      if (ease < least) {
        least = ease;
        hardest = section;
      }
    }
    return new Valley(start, end, hardest, least);
  }

  private double ease(int section) {
    long floor = floors.floor(section);
    long slack = floors.slack(section);
    int options = slack > 0 ? 1 : 0; // to leave the floor empty
    for (int piece : overlaps.inSection[section]) {
      options += positions.bottom(piece) == floor ? 1 : 0;
    }
    budget.spend(10 + overlaps.inSection[section].length);
    double room = Math.sqrt(Math.sqrt((double) slack / floors.roof() + NEGLIGIBLE_SLACK));
    return options * room / blame.weight(section);
  }

  private int bestBuffer(Valley valley, Scope scope) {
    long floor = floors.floor(valley.section);
    int best = -1;
    double bestScore = -1;
    for (int piece : overlaps.inSection[valley.section]) {
      if (positions.bottom(piece) == floor) {
        long top = floor + instance.to(piece) - instance.from(piece);
        double score = scores[instance.owner(piece)];
        if (instance.start(piece) == valley.start) {
          score *= snugness(top, floorOrWall(valley.start - 1, scope));
        }
        if (instance.end(piece) == valley.end) {
          score *= snugness(top, floorOrWall(valley.end, scope));
        }
        if (score > bestScore) {
          bestScore = score;
          best = instance.owner(piece);
        }
      }
    }
    return best;
  }

  /** For a piece that touches a side of its valley: better still if it ends level with it. */
  private static double snugness(long top, long side) {
    return top == side ? SNUG_BONUS * SNUG_BONUS : SNUG_BONUS;
  }

  private long floorOrWall(int section, Scope scope) {
    return scope.start() <= section && section < scope.end() ? floors.floor(section) : Floors.DONE;
  }
}
