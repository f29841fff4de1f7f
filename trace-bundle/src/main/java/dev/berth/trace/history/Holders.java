package dev.berth.trace.history;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up buffers by the name of their holder. For one thread. */
public final class Holders {
  private static final int MOST = 20;

  private final Map<String, Holder> byName = new HashMap<>();

  /** Counts one buffer. */
  public void add(String name, long bytes) {
    byName.merge(
        name,
        new Holder(name, bytes, 1),
        (sum, one) -> new Holder(name, sum.bytes() + bytes, sum.buffers() + 1));
  }

  /** Returns the twenty holders with the most bytes, largest first. */
  public List<Holder> largest() {
    return byName.values().stream()
        .sorted(Comparator.comparingLong(Holder::bytes).reversed().thenComparing(Holder::name))
        .limit(MOST)
        .toList();
  }
}
