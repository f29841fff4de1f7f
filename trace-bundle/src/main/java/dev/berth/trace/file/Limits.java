package dev.berth.trace.file;

import dev.berth.Request;

/** The largest inputs that are read. The manual's page on formats states each of them. */
public final class Limits {
  /** Bytes in one buffer. */
  public static final long BUFFER_BYTES = Request.MAX_SIZE;

  /** Events in a trace. */
  public static final long EVENTS = 100_000_000;

  /** Buffers in a plan. */
  public static final int BUFFERS = 5_000_000;

  /** Characters in a line of text. */
  public static final int LINE_LENGTH = 64 << 10;

  /** Levels of containers in a pickle. */
  public static final int NESTING = 100;

  /** Bytes in a snapshot, unpacked. */
  public static final long SNAPSHOT_BYTES = 2L << 30;

  private Limits() {}
}
