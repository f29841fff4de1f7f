package dev.berth.console.command;

import dev.berth.console.output.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.function.IntSupplier;

/**
 * Ends a command with one line for the user and an exit status. The launcher shares only the JDK's
 * types with this bundle, and so reads the status as an {@link IntSupplier}.
 */
public final class CommandFailure extends RuntimeException implements IntSupplier {
  private static final long serialVersionUID = 1L;
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;

  private final int status;

  /** Keeps no cause or stack: the shell may hold on to it, and they would pin a class loader. */
  private CommandFailure(int status, String message) {
    super(Table.printable(message.strip().replaceAll("\\s*\\R\\s*", " ")), null, false, false);
    this.status = status;
  }

  /** The job failed: exit status 1. */
  public static CommandFailure failed(String message) {
    return new CommandFailure(FAILED, message);
  }

  /** The usage or the input was bad: exit status 2. */
  public static CommandFailure badInput(String message) {
    return new CommandFailure(BAD_INPUT, message);
  }

  static CommandFailure of(Throwable thrown) {
    return switch (thrown) {
      case CommandFailure failure -> failure;
      case UncheckedIOException e when e.getCause() != null -> of(e.getCause());
      case NoSuchFileException e when e.getReason() == null ->
          badInput(e.getFile() + ": no such file or directory");
      case AccessDeniedException e when e.getReason() == null ->
          badInput(e.getFile() + ": permission denied");
      case IOException _, IllegalArgumentException _ -> badInput(describe(thrown));
      case InterruptedException _ -> failed("interrupted");
      case OutOfMemoryError _ ->
          failed("the Java heap is full; allow more, as with BERTH_OPTS=-Xmx8g");
      default -> failed(describe(thrown));
    };
  }

  private static String describe(Throwable thrown) {
    String message = thrown.getMessage();
    return message == null ? thrown + "; --debug shows where" : message;
  }

  /** Returns the exit status. */
  @Override
  public int getAsInt() {
    return status;
  }
}
