package dev.berth.planner;

import dev.berth.plan.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Hard problems with a known optimum: buffers that fill {@link #HEIGHT} bytes at all times. */
final class Tilings {
  static final int HEIGHT = 1024;

  record Tile(long lower, long upper, long size, long offset) {}

  private Tilings() {}

  /** At each step, two tiles that touch end, and two new ones share their room another way. */
  static List<Tile> cut(long seed, int steps, int layers) {
    Random random = new Random(seed);
    List<Tile> tiles = new ArrayList<>();
    long[] births = new long[layers];
    long[] edges = new long[layers + 1];
    for (int layer = 0; layer <= layers; layer++) {
      edges[layer] = (long) layer * HEIGHT / layers;
    }
    for (int time = 1; time < steps; time++) {
      int edge = random.nextInt(1, layers);
      for (int layer = edge - 1; layer <= edge; layer++) {
        tiles.add(new Tile(births[layer], time, edges[layer + 1] - edges[layer], edges[layer]));
        births[layer] = time;
      }
      edges[edge] = random.nextLong(edges[edge - 1] + 1, edges[edge + 1]);
    }
    for (int layer = 0; layer < layers; layer++) {
      tiles.add(new Tile(births[layer], steps, edges[layer + 1] - edges[layer], edges[layer]));
    }
    return tiles;
  }

  static Problem problem(List<Tile> tiles) {
    Problem.Builder builder = Problem.builder();
    tiles.forEach(tile -> builder.add(tile.lower, tile.upper, tile.size));
    return builder.build();
  }
}
