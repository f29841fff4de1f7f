package dev.berth;

import org.jspecify.annotations.Nullable;

/** A failure at run time: of a device, a plugin, a file or a limit. The books stay right. */
public class BerthException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates one whose message says what happened and what to do. */
  public BerthException(String message) {
    super(message);
  }

  /** Creates one with its cause. */
  public BerthException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
