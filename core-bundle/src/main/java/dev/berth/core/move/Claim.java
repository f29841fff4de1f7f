package dev.berth.core.move;

import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Group;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sole right to the bytes of one buffer, or of all that is left of a contiguous group. Pins
 * wait until it is closed. Used by one thread.
 */
public final class Claim implements AutoCloseable {
  private final List<Allocation> members;
  private final Demand demand;

  private Claim(List<Allocation> members, List<Long> offsets) {
    this.members = members;
    long first = offsets.getFirst();
    this.demand =
        new Demand(
            offsets.stream().map(offset -> offset - first).toList(),
            offsets.getLast() - first + members.getLast().size(),
            members.getFirst().alignment());
  }

  /** Returns a claim, or null if the buffer or a part of its group is pinned, moving or gone. */
  public static @Nullable Claim tryOn(Allocation allocation) {
    Group group = allocation.group();
    if (group == null) {
      return allocation.tryClaim() ? new Claim(List.of(allocation), List.of(0L)) : null;
    }
    if (!group.isComplete()) {
      return null;
    }
    List<Allocation> members = new ArrayList<>();
    List<Long> offsets = new ArrayList<>();
    for (int i = 0; i < group.members().size(); i++) {
      Allocation member = group.members().get(i);
      if (member.tryClaim()) {
        members.add(member);
        offsets.add(group.offsets().get(i));
      } else if (member.isInUse()) {
        members.forEach(Allocation::unclaim);
        return null;
      }
    }
    return members.isEmpty() ? null : new Claim(members, offsets);
  }

  /** Returns a claim if the buffer is still in that heap. */
  public static @Nullable Claim tryIn(Heap heap, Allocation allocation) {
    Claim claim = tryOn(allocation);
    if (claim != null && !heap.equals(claim.heap())) {
      claim.close();
      return null;
    }
    return claim;
  }

  /** Returns the buffers, by address. */
  public List<Allocation> members() {
    return members;
  }

  /** Returns the room that they need. */
  public Demand demand() {
    return demand;
  }

  /** Returns the sum of their sizes. */
  public long bytes() {
    return members.stream().mapToLong(Allocation::size).sum();
  }

  /** Returns the heap that they are in, or null if they are spilled or empty. */
  public @Nullable Heap heap() {
    return members.getFirst().storage() instanceof Extent extent ? extent.heap() : null;
  }

  /** Returns whether buffers of their group that lay between them are released. */
  public boolean hasHoles() {
    Group group = members.getFirst().group();
    return group != null && Collections.indexOfSubList(group.members(), members) < 0;
  }

  /** Returns whether they are spilled. */
  public boolean isSpilled() {
    return members.getFirst().storage().isSpilled();
  }

  @Override
  public void close() {
    members.forEach(Allocation::unclaim);
  }
}
