package dev.berth.core.buffer;

import java.util.List;

/** Buffers that lie at fixed distances in one range, and so move as one. Thread-safe. */
public final class Group {
  private final List<Allocation> members;
  private final List<Long> offsets;
  private volatile boolean complete;

  private Group(List<Allocation> members, List<Long> offsets) {
    this.members = List.copyOf(members);
    this.offsets = List.copyOf(offsets);
  }

  /** Binds allocations that have not begun yet. They cannot move before {@link #complete()}. */
  public static Group form(List<Allocation> members, List<Long> offsets) {
    Group group = new Group(members, offsets);
    members.forEach(member -> member.join(group));
    return group;
  }

  /** Says that every member has begun, so that a vacant one is one that was released. */
  public void complete() {
    complete = true;
  }

  /** Returns whether {@link #complete()} was called. */
  public boolean isComplete() {
    return complete;
  }

  /** Returns the buffers by address, released ones included. */
  public List<Allocation> members() {
    return members;
  }

  /** Returns where each member starts, from the start of the first. */
  public List<Long> offsets() {
    return offsets;
  }
}
