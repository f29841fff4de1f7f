package dev.berth.launcher.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FilterOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The client's streams as Gogo writes to them. Closing one leaves the client's open. */
final class GogoOutput {
  /** How Gogo begins the one write that reports a failure in an early stage of a pipe. */
  private static final Pattern PIPE_FAILURE = Pattern.compile("gogo: \\w*: ");

  private GogoOutput() {}

  static OutputStream results(PrintStream out) {
    return new KeptOpen(out);
  }

  /**
   * Returns standard error, where a pipe's failure begins with its place, as all others do, and is
   * left out if it comes from an interrupt.
   */
  static OutputStream errors(PrintStream err, Supplier<String> place, BooleanSupplier interrupted) {
    return new KeptOpen(err) {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        Matcher failure = PIPE_FAILURE.matcher(new String(bytes, offset, length, ISO_8859_1));
        int replaced = failure.lookingAt() ? failure.end() : 0;
        if (replaced > 0) {
          if (interrupted.getAsBoolean()) {
            return;
          }
          err.print(place.get() + ": ");
        }
        err.write(bytes, offset + replaced, length - replaced);
      }
    };
  }

  private static class KeptOpen extends FilterOutputStream {
    private final PrintStream stream;

    KeptOpen(PrintStream stream) {
      super(stream);
      this.stream = stream;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      stream.write(bytes, offset, length);
    }

    @Override
    public void close() {}
  }
}
