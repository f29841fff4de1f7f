package dev.berth.core.move;

import dev.berth.MoveReport;
import dev.berth.Sizes;
import dev.berth.core.buffer.Allocation;
import java.util.List;
import java.util.function.Predicate;

/** Counts what one call moves. Used by one thread, and left alone once it is reported. */
public final class Tally implements MoveReport {
  private long movedBuffers;
  private long movedBytes;
  private long skippedBuffers;

  /** Starts at zero. */
  public Tally() {}

  /** Counts the buffers still in use as moved if they have arrived, and as skipped if not. */
  public static Tally of(List<Allocation> buffers, Predicate<Allocation> hasArrived) {
    Tally tally = new Tally();
    for (Allocation buffer : buffers) {
      if (hasArrived.test(buffer)) {
        tally.movedBuffers++;
        tally.movedBytes += buffer.size();
      } else if (buffer.isInUse()) {
        tally.skippedBuffers++;
      }
    }
    return tally;
  }

  /** Counts the buffers of a claim as moved. */
  public void moved(Claim claim) {
    movedBuffers += claim.members().size();
    movedBytes += claim.bytes();
  }

  /** Counts buffers as skipped. */
  public void skipped(long buffers) {
    skippedBuffers += buffers;
  }

  @Override
  public long movedBuffers() {
    return movedBuffers;
  }

  @Override
  public long movedBytes() {
    return movedBytes;
  }

  @Override
  public long skippedBuffers() {
    return skippedBuffers;
  }

  @Override
  public String toString() {
    return "moved %d buffers (%s), skipped %d"
        .formatted(movedBuffers, Sizes.format(movedBytes), skippedBuffers);
  }
}
