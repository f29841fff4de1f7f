package dev.berth.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** A range that a {@link Placer} handed out. The core reads it only until it frees it. */
@ConsumerType
public interface Block {
  /** Returns the region that it lies in. */
  Region region();

  /** Returns where it starts in the region. */
  long offset();

  /** Returns its size, including whatever rounding nobody else can use. */
  long size();
}
