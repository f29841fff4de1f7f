package dev.berth.core.pool;

import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.Storage;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ToLongFunction;

/**
 * Finds a pool's buffers. Those on a device are in their heap's table; the rest, spilled or empty,
 * are here. Its lock keeps a buffer from slipping past a listing as it changes places.
 */
public final class Roster {
  private final Heaps heaps;
  private final Set<Allocation> offDevice = ConcurrentHashMap.newKeySet();
  private final ReentrantLock lock = new ReentrantLock();

  Roster(Heaps heaps) {
    this.heaps = heaps;
  }

  /** Returns the allocations that are in use in a heap, oldest first. */
  public static List<Allocation> in(Heap heap) {
    return oldestFirst(owners(heap));
  }

  /** Returns the allocations that are in use, oldest first. */
  public List<Allocation> all() {
    Set<Allocation> found = new HashSet<>();
    lock.lock();
    try {
      heaps.all().forEach(heap -> found.addAll(owners(heap)));
      found.addAll(offDevice);
    } finally {
      lock.unlock();
    }
    return oldestFirst(found);
  }

  /** Returns the spilled and empty allocations, oldest first. */
  public List<Allocation> offDevice() {
    return oldestFirst(offDevice);
  }

  /** Returns whether there are any. */
  public boolean hasOffDevice() {
    return !offDevice.isEmpty();
  }

  /** Switches a claimed allocation to a complete copy of its bytes, and returns the old storage. */
  public Storage switchTo(Allocation allocation, Storage copy) {
    lock.lock();
    try {
      Storage old = allocation.storage();
      if (old instanceof Extent extent) {
        extent.setOwner(null);
      }
      if (copy instanceof Extent extent) {
        extent.setOwner(allocation);
        offDevice.remove(allocation);
      } else {
        offDevice.add(allocation);
      }
      allocation.switchTo(copy);
      return old;
    } finally {
      lock.unlock();
    }
  }

  void addOffDevice(Allocation allocation) {
    offDevice.add(allocation);
  }

  void removeOffDevice(Allocation allocation) {
    offDevice.remove(allocation);
  }

  private static List<Allocation> owners(Heap heap) {
    return heap.extents().stream().map(Extent::owner).filter(Objects::nonNull).toList();
  }

  private static List<Allocation> oldestFirst(Collection<Allocation> allocations) {
    return sorted(allocations, Allocation::id);
  }

  /** Returns those in use, ordered by a key that other threads may change meanwhile. */
  public static List<Allocation> sorted(
      Collection<Allocation> allocations, ToLongFunction<Allocation> key) {
    return allocations.stream()
        .filter(Allocation::isInUse)
        .map(allocation -> Map.entry(key.applyAsLong(allocation), allocation))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }
}
