package dev.berth.console.output;

import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One line of a terminal that shows how far a job has come, and is wiped at the end.
 *
 * <p>A quick job never shows it. Any thread may report progress.
 */
public final class ProgressBar implements AutoCloseable {
  private static final long REDRAW_NANOS = 200_000_000;
  private static final int WIDTH = 24;
  private static final String WIPE_LINE = "\r\033[K";

  private final @Nullable PrintStream terminal;
  private final String label;
  private final LongSupplier clock;
  private long drawnAt;
  private boolean visible;

  /** Creates a bar on the terminal, or a silent one when that is null. */
  public ProgressBar(@Nullable PrintStream terminal, String label) {
    this(terminal, label, System::nanoTime);
  }

  ProgressBar(@Nullable PrintStream terminal, String label, LongSupplier clock) {
    this.terminal = terminal;
    this.label = Table.printable(label);
    this.clock = clock;
    this.drawnAt = clock.getAsLong();
  }

  /** Reports progress without a note. */
  public void update(long done, long total) {
    update(done, total, "");
  }

  /**
   * Reports progress. A total of 0 or less is unknown, and only the note shows.
   *
   * @throws CancellationException if this thread was interrupted, which is how Ctrl-C ends a job
   */
  public synchronized void update(long done, long total, String note) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    if (terminal == null || clock.getAsLong() - drawnAt < REDRAW_NANOS) {
      return;
    }
    drawnAt = clock.getAsLong();
    visible = true;
    String bar = total > 0 ? bar(Math.clamp((double) done / total, 0, 1)) : "";
    terminal.print((WIPE_LINE + label + bar + " " + Table.printable(note)).stripTrailing());
    terminal.flush();
  }

  private static String bar(double fraction) {
    int full = (int) (fraction * WIDTH);
    return String.format(
        Locale.ROOT,
        " [%s%s] %3d%%",
        "#".repeat(full),
        ".".repeat(WIDTH - full),
        (int) (fraction * 100));
  }

  @Override
  public void close() {
    wipe();
  }

  /** Clears the line for a message. The next report draws the bar again. */
  public synchronized void wipe() {
    if (visible && terminal != null) {
      visible = false;
      // Gogo's streams are channels, which an interrupted thread would close.
      boolean interrupted = Thread.interrupted();
      terminal.print(WIPE_LINE);
      terminal.flush();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
