package dev.berth.trace.file;

import java.util.Locale;

/** Counts as messages show them. */
public final class Counts {
  private Counts() {}

  /** Returns a count with thousands separators. */
  public static String of(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Returns a count and its noun, such as "1 block" or "2 blocks". */
  public static String of(long count, String noun) {
    return of(count) + " " + noun + (count == 1 ? "" : "s");
  }
}
