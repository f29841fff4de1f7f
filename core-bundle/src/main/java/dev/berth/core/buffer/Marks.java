package dev.berth.core.buffer;

import org.jspecify.annotations.Nullable;

/**
 * The stream work that may be using a block: an immutable list of positions on timelines.
 *
 * @param timeline the stream of the first entry
 * @param position how far it must get
 * @param isInherited whether an earlier buffer queued the work, unknown to the present owner
 * @param rest the other entries
 */
public record Marks(Timeline timeline, long position, boolean isInherited, @Nullable Marks rest) {

  /** Adds a position, and drops what is complete and the owner's earlier one on that timeline. */
  static Marks adding(@Nullable Marks marks, Timeline timeline, long position) {
    Marks kept = null;
    long latest = position;
    for (Marks at = marks; at != null; at = at.rest) {
      if (at.timeline.equals(timeline) && !at.isInherited) {
        latest = Math.max(latest, at.position);
      } else if (!at.timeline.hasReached(at.position)) {
        kept = new Marks(at.timeline, at.position, at.isInherited, kept);
      }
    }
    return new Marks(timeline, latest, false, kept);
  }

  /** Returns whether all the work is complete. */
  public boolean havePassed() {
    return timeline.hasReached(position) && (rest == null || rest.havePassed());
  }

  /** Returns whether all that is not complete is queued on the first entry's timeline. */
  public boolean areOnOneTimeline() {
    for (Marks at = rest; at != null; at = at.rest) {
      if (!at.timeline.equals(timeline) && !at.timeline.hasReached(at.position)) {
        return false;
      }
    }
    return true;
  }

  /** Waits for all the work. */
  public void await() {
    for (Marks at = this; at != null; at = at.rest) {
      at.timeline.await(at.position);
    }
  }

  /** Waits for the work of earlier buffers, unless it is queued ahead on {@code own}. */
  void awaitInherited(@Nullable Timeline own) {
    for (Marks at = this; at != null; at = at.rest) {
      if (at.isInherited && !at.timeline.equals(own)) {
        at.timeline.await(at.position);
      }
    }
  }

  /** Returns marks that are on one timeline as the block's next buffer sees them. */
  Marks inherited() {
    return new Marks(timeline, position, true, null);
  }
}
