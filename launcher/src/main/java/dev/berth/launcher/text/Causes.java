package dev.berth.launcher.text;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Puts failures into words. */
public final class Causes {
  private Causes() {}

  /** Returns a failure's message, with the reason where the JDK gives only a file's name. */
  public static String of(Throwable failure) {
    String message = failure.getMessage();
    return switch (failure) {
      case NoSuchFileException e when e.getReason() == null -> message + ": no such file or folder";
      case AccessDeniedException e when e.getReason() == null -> message + ": permission denied";
      default -> message == null ? failure.toString() : message;
    };
  }
}
