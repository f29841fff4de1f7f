package dev.berth.console.trace;

import dev.berth.Sizes;
import dev.berth.trace.file.Counts;

/** Sizes in sentences. */
final class Amounts {
  private Amounts() {}

  /** Returns a size such as "1.5 KiB (1,536 bytes)". */
  static String exact(long bytes) {
    return Sizes.format(bytes) + (bytes < 1024 ? "" : " (" + Counts.of(bytes, "byte") + ")");
  }
}
