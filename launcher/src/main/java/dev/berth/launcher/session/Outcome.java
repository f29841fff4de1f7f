package dev.berth.launcher.session;

/**
 * How a command or a script ended.
 *
 * @param status the exit status
 * @param last whether the session is over, because the user left or the container stopped
 */
public record Outcome(int status, boolean last) {
  /** The exit status of a job that is done. */
  public static final int DONE = 0;

  /** The exit status of a job that failed. */
  public static final int FAILED = 1;

  /** The exit status after bad usage or input. */
  public static final int BAD_INPUT = 2;
}
