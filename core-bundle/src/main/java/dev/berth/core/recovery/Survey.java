package dev.berth.core.recovery;

import dev.berth.OutOfDeviceMemoryException;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Group;
import dev.berth.core.pool.Area;
import dev.berth.core.pool.Demand;
import dev.berth.core.pool.Extent;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.PoolCore;
import java.util.List;

/** A heap's layout and room at one moment. Other threads may make it out of date at once. */
final class Survey {
  private final List<Area> areas;
  private final long granule;
  private final long reservedBytes;
  private final Ceiling ceiling;
  private long neededBytes;
  private long pinnedBuffers;
  private long pinnedBytes;
  private boolean restless;

  /** The tightest cap on what the heap can hold. */
  record Ceiling(OutOfDeviceMemoryException.Cap cap, long bytes) {
    static Ceiling of(PoolCore pool, Heap heap, long reservedBytes) {
      Ceiling tightest =
          new Ceiling(
              OutOfDeviceMemoryException.Cap.MAX_RESERVED, pool.settings().spec().maxReserved());
      if (heap.habits().largestReserve() < tightest.bytes) {
        tightest =
            new Ceiling(OutOfDeviceMemoryException.Cap.STRATEGY, heap.habits().largestReserve());
      }
      long device = reservedBytes + heap.generation().freeBytes();
      return device < tightest.bytes
          ? new Ceiling(OutOfDeviceMemoryException.Cap.DEVICE, device)
          : tightest;
    }
  }

  Survey(PoolCore pool, Heap heap) {
    this.areas = heap.areas();
    this.granule = heap.habits().granule();
    this.reservedBytes = areas.stream().mapToLong(Area::size).sum();
    this.ceiling = Ceiling.of(pool, heap, reservedBytes);
    areas.forEach(area -> area.extents().forEach(this::count));
  }

  /** Returns the bytes that moving a block's buffer would copy, or -1 if it cannot move. */
  static long costOf(Extent extent) {
    Allocation owner = extent.owner();
    if (owner == null || !owner.isMovable()) {
      return -1;
    }
    Group group = owner.group();
    return group != null && group.members().stream().anyMatch(Allocation::isPinned)
        ? -1
        : owner.size();
  }

  List<Area> areas() {
    return areas;
  }

  Ceiling ceiling() {
    return ceiling;
  }

  long reservedBytes() {
    return reservedBytes;
  }

  /** Returns what the heap may still take; negative if its cap was lowered. */
  long growthBytes() {
    return ceiling.bytes() - reservedBytes;
  }

  /** Returns what would be free if all that can move were packed perfectly. */
  long freeBytes() {
    return Math.max(0, ceiling.bytes() - neededBytes);
  }

  /** Returns what would be free if every unpinned buffer were spilled. */
  long spillableRoom() {
    return ceiling.bytes() - pinnedBytes;
  }

  /** Returns whether some block is held only for a moment: by a copy, a cache or a move. */
  boolean isRestless() {
    return restless;
  }

  long neededBytes() {
    return neededBytes;
  }

  long pinnedBuffers() {
    return pinnedBuffers;
  }

  long pinnedBytes() {
    return pinnedBytes;
  }

  /** Returns the size of the block that a demand takes, at least. */
  long blockFor(Demand demand) {
    return Demand.roundUp(demand.span(), granule);
  }

  /** Returns the most that is free in one piece, idle or not yet taken. */
  long largestGap() {
    long largest = Math.max(0, growthBytes());
    for (Area area : areas) {
      long gapStart = area.start();
      for (Extent extent : area.extents()) {
        largest = Math.max(largest, extent.start() - gapStart);
        gapStart = extent.end();
      }
      largest = Math.max(largest, area.end() - gapStart);
    }
    return largest;
  }

  private void count(Extent extent) {
    Allocation owner = extent.owner();
    restless |= owner == null || !(owner.isMovable() || (owner.isPinned() && owner.isExposed()));
    if (owner == null) {
      neededBytes += extent.size();
    } else if (owner.isInUse()) {
      neededBytes += Math.min(extent.size(), Demand.roundUp(owner.size(), granule));
      if (owner.isPinned()) {
        pinnedBuffers++;
        pinnedBytes += owner.size();
      }
    }
  }
}
