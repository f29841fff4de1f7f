package dev.berth.trace.file;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.zip.ZipException;

/** A file cannot be read or written. The message is one line: file, place and cause. */
public final class BadFileException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 60;

  /** A fault of the file as a whole. */
  public BadFileException(String file, String cause) {
    super(printable(file + ": " + cause));
  }

  /** A fault in one line, counted from 1. */
  public BadFileException(String file, long line, String cause) {
    this(file, "line " + line + ": " + cause);
  }

  /** A failure of the file system, or of unpacking. */
  public BadFileException(String file, IOException cause) {
    super(printable(file + ": " + describe(cause)), cause);
  }

  /** Quotes text from a file for a message: shortened if it is long. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return "'" + shown + "'";
  }

  private static String printable(String message) {
    return message.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
  }

  private static String describe(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case EOFException _ -> "the file is cut off";
      case ZipException _ -> "the gzip data is damaged (" + failure.getMessage() + ")";
      case FileSystemException refusal when refusal.getReason() != null -> refusal.getReason();
      default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    };
  }
}
