package dev.berth.stress.device;

import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A device's memory, shared by all its generations. Bytes are poisoned as they come and go, so that
 * a stale address reads wrong. Guarded by the device.
 */
final class Memory {
  static final long PAGE = 16 << 10;
  private static final byte POISON = (byte) 0xDB;

  private final long capacity;
  private final Breaches breaches;
  private final IdentityHashMap<Region, Held> regions = new IdentityHashMap<>();
  private long usedBytes;

  /** A region, who may use it and, for an address range, which of its pages are mapped. */
  private record Held(Backing backing, Object owner, @Nullable BitSet pages) {}

  Memory(long capacity, Breaches breaches) {
    this.capacity = capacity;
    this.breaches = breaches;
  }

  long freeBytes() {
    return capacity - usedBytes;
  }

  boolean isHeldBy(Object owner) {
    return regions.values().stream().anyMatch(held -> held.owner.equals(owner));
  }

  @Nullable Region allocate(Object owner, long size, long alignment) {
    if (size > freeBytes()) {
      return null;
    }
    Backing backing = Backing.allocate(size, alignment);
    backing.bytes().fill(POISON);
    regions.put(backing, new Held(backing, owner, null));
    usedBytes += size;
    return backing;
  }

  void free(Object owner, Region region) {
    Held held = held(owner, region);
    breaches.require(held.pages == null, "an address range was freed as a region");
    held.backing.bytes().fill(POISON);
    usedBytes -= region.size();
    regions.remove(region);
    held.backing.free();
  }

  Region reserve(Object owner, long size) {
    Backing backing = Backing.allocate(size, PAGE);
    regions.put(backing, new Held(backing, owner, new BitSet()));
    return backing;
  }

  boolean map(Object owner, Region range, long offset, long length) {
    boolean fits = length <= freeBytes();
    if (fits) {
      setMapped(held(owner, range), offset, length, true);
    }
    return fits;
  }

  void unmap(Object owner, Region range, long offset, long length) {
    setMapped(held(owner, range), offset, length, false);
  }

  void release(Object owner, Region range) {
    Held held = held(owner, range);
    breaches.require(pagesOf(held).isEmpty(), "a range was released with pages mapped");
    regions.remove(range);
    held.backing.free();
  }

  /** Returns bytes that must be held by the owner, and mapped. */
  MemorySegment bytes(Object owner, Region region, long offset, long length) {
    Held held = held(owner, region);
    breaches.require(
        offset >= 0 && length > 0 && length <= region.size() - offset,
        "a range is empty or outside its region");
    breaches.require(
        held.pages == null || held.pages.nextClearBit(page(offset)) > page(offset + length - 1),
        "unmapped pages were touched");
    return held.backing.bytes().asSlice(offset, length);
  }

  /** Returns the region that contains an address. */
  Optional<Region> regionAt(long address) {
    return regions.keySet().stream()
        .filter(region -> address >= region.address() && address - region.address() < region.size())
        .findFirst();
  }

  Object ownerOf(Region region) {
    return held(region).owner;
  }

  private void setMapped(Held held, long offset, long length, boolean mapped) {
    BitSet pages = pagesOf(held);
    int already = pages.get(page(offset), page(offset + length)).cardinality();
    breaches.require((offset | length) % PAGE == 0, "a part of a page was mapped or unmapped");
    breaches.require(already == (mapped ? 0 : page(length)), "a page was mapped or unmapped twice");
    pages.set(page(offset), page(offset + length), mapped);
    held.backing.bytes().asSlice(offset, length).fill(POISON);
    usedBytes += mapped ? length : -length;
  }

  private BitSet pagesOf(Held held) {
    if (held.pages == null) {
      throw breaches.note("a region was used as an address range");
    }
    return held.pages;
  }

  private Held held(Object owner, Region region) {
    Held held = held(region);
    breaches.require(held.owner.equals(owner), "a region was passed to another allocator");
    return held;
  }

  private Held held(Region region) {
    Held held = regions.get(region);
    if (held == null) {
      throw breaches.note("a region was used or freed after it was freed");
    }
    return held;
  }

  private static int page(long offset) {
    return (int) (offset / PAGE);
  }
}
