package dev.berth.trace.file;

import dev.berth.Sizes;

/**
 * The heap that the work on one file may take. It is charged with estimates in advance, so that a
 * file that is too large is refused before it can exhaust the container. For one thread.
 */
public final class HeapBudget {
  private final String file;
  private long left;

  /** Allows three fifths of the largest heap. */
  public HeapBudget(String file) {
    this.file = file;
    this.left = Runtime.getRuntime().maxMemory() / 5 * 3;
  }

  /**
   * Charges bytes that stay in use.
   *
   * @throws BadFileException once the budget is spent
   */
  public void take(long bytes) {
    left -= bytes;
    if (left < 0) {
      throw new BadFileException(
          file,
          "too large for a Java heap of "
              + Sizes.format(Runtime.getRuntime().maxMemory())
              + "; allow more, as with BERTH_OPTS=-Xmx8g");
    }
  }
}
