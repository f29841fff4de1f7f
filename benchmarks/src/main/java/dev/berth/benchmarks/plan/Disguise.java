package dev.berth.benchmarks.plan;

import dev.berth.plan.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Changes to a problem of plain buffers that should not make it any harder. */
enum Disguise {
  NONE(1),
  SHUFFLED(1),
  SCALED(3),
  REVERSED(1);

  /** What sizes, times and the capacity are multiplied by. */
  final long scale;

  Disguise(long scale) {
    this.scale = scale;
  }

  Problem apply(Problem problem) {
    List<Integer> rows = IntStream.range(0, problem.count()).boxed().collect(Collectors.toList());
    if (this == SHUFFLED) {
      Collections.shuffle(rows, new Random(1));
    }
    Problem.Builder builder = Problem.builder();
    for (int row : rows) {
      long lower = this == REVERSED ? -problem.upper(row) : problem.lower(row);
      long upper = this == REVERSED ? -problem.lower(row) : problem.upper(row);
      builder.add(scale * lower, scale * upper, scale * problem.size(row));
    }
    return builder.build();
  }
}
