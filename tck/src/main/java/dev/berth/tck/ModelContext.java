package dev.berth.tck;

import dev.berth.spi.Block;
import dev.berth.spi.Option;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A device without memory, for testing a placer on its own. It throws {@link AssertionError} at any
 * call that a real device would not survive, and aligns regions no better than it was asked to.
 *
 * <p>It needs no closing, and one thread uses it at a time. Its alignment is 64 bytes, and its
 * pages, if it has any, are 2 MiB.
 */
public final class ModelContext implements PlacerContext {
  static final long ALIGNMENT = 64;
  static final long PAGE = 2L << 20;

  private final long capacity;
  private final boolean paged;
  private final Map<String, String> options = new HashMap<>();
  private final Set<Region> regions = new LinkedHashSet<>();
  private long largestGrant = Long.MAX_VALUE;
  private long largestAllocation;
  private long nextAddress = PAGE;
  private long reserved;
  private long calls;
  private long failingCall = -1;

  private ModelContext(long capacity, boolean paged) {
    this.capacity = capacity;
    this.paged = paged;
    this.largestAllocation = capacity;
  }

  /** Creates a device without virtual memory. */
  public static ModelContext flat(long capacity) {
    return new ModelContext(capacity, false);
  }

  /** Creates a device with virtual memory. */
  public static ModelContext paged(long capacity) {
    return new ModelContext(capacity, true);
  }

  /** Sets an option for placers created from now on, and returns this. */
  public ModelContext withOption(String key, String value) {
    options.put(key, value);
    return this;
  }

  /** Refuses larger regions and address ranges without saying so, and returns this. */
  public ModelContext grantingAtMost(long bytes) {
    largestGrant = bytes;
    return this;
  }

  /** Returns the bytes in regions and mapped pages. */
  public long reservedBytes() {
    return reserved;
  }

  /** Returns how many calls would have reached the driver, refused ones included. */
  public long calls() {
    return calls;
  }

  /** Returns the regions and address ranges that are out, oldest first. */
  public List<Region> regions() {
    return List.copyOf(regions);
  }

  @Override
  public <T> T option(Option<T> option) {
    return option.valueIn(options);
  }

  @Override
  public @Nullable Region allocate(long size, long alignment) {
    call();
    check(size > 0 && Long.bitCount(alignment) == 1, "allocate(%d, %d)", size, alignment);
    if (size > capacity - reserved || size > Math.min(largestGrant, largestAllocation)) {
      return null;
    }
    reserved += size;
    return create(size, Math.max(alignment, ALIGNMENT), null);
  }

  @Override
  public void free(Region region) {
    call();
    check(own(region).pages == null, "free of an address range");
    regions.remove(region);
    reserved -= region.size();
  }

  @Override
  public Optional<VirtualMemory> virtualMemory() {
    return paged ? Optional.of(new Pages()) : Optional.empty();
  }

  @Override
  public long alignment() {
    return ALIGNMENT;
  }

  @Override
  public long totalBytes() {
    return capacity;
  }

  @Override
  public long availableBytes() {
    call();
    return capacity - reserved;
  }

  @Override
  public long largestAllocation() {
    return largestAllocation;
  }

  /** Declares the largest allocation, and returns this. */
  ModelContext allocatingAtMost(long bytes) {
    largestAllocation = bytes;
    return this;
  }

  /** Makes one later call throw a {@link Fault}: the next for 0. Below 0, none does. */
  void failAfter(long moreCalls) {
    failingCall = moreCalls < 0 ? -1 : calls + moreCalls;
  }

  /** Returns whether the block lies inside a region that is out, on pages that are mapped. */
  boolean backs(Block block) {
    long end = block.offset() + block.size();
    if (!regions.contains(block.region()) || block.offset() < 0 || end > block.region().size()) {
      return false;
    }
    BitSet pages = own(block.region()).pages;
    return pages == null || pages.nextClearBit(page(block.offset())) > page(end - 1);
  }

  private void call() {
    if (calls++ == failingCall) {
      throw new Fault();
    }
  }

  private Region create(long size, long alignment, @Nullable BitSet pages) {
    long address = ((nextAddress + alignment - 1) & -alignment) | alignment;
    nextAddress = address + size;
    Region region = new ModelRegion(address, size, pages);
    regions.add(region);
    return region;
  }

  private ModelRegion own(Region region) {
    check(regions.contains(region), "a call with a region that is not out");
    return (ModelRegion) region;
  }

  private static int page(long offset) {
    return Math.toIntExact(offset / PAGE);
  }

  private static void check(boolean right, String call, long first, long second) {
    if (!right) {
      check(false, call.formatted(first, second));
    }
  }

  private static void check(boolean right, String call) {
    if (!right) {
      throw new AssertionError("The placer broke the device's rules: " + call);
    }
  }

  /** What a failing call throws. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Fault() {
      super("The device failed on purpose");
    }
  }

  /** Not a record, since regions are compared by identity. */
  private static final class ModelRegion implements Region {
    private final long address;
    private final long size;
    private final @Nullable BitSet pages;

    ModelRegion(long address, long size, @Nullable BitSet pages) {
      this.address = address;
      this.size = size;
      this.pages = pages;
    }

    @Override
    public long size() {
      return size;
    }

    @Override
    public long address() {
      return address;
    }
  }

  private final class Pages implements VirtualMemory {
    @Override
    public long pageSize() {
      return PAGE;
    }

    @Override
    public @Nullable Region reserve(long size) {
      call();
      check(size > 0 && size % PAGE == 0, "reserve(%d) with pages of %d", size, PAGE);
      return size > largestGrant ? null : create(size, PAGE, new BitSet());
    }

    @Override
    public boolean map(Region range, long offset, long length) {
      BitSet pages = pagesOf(range, offset, length);
      int mapped = pages.nextSetBit(page(offset));
      check(mapped < 0 || mapped >= page(offset + length), "map of a mapped page");
      if (length > capacity - reserved) {
        return false;
      }
      pages.set(page(offset), page(offset + length));
      reserved += length;
      return true;
    }

    @Override
    public void unmap(Region range, long offset, long length) {
      BitSet pages = pagesOf(range, offset, length);
      check(pages.nextClearBit(page(offset)) >= page(offset + length), "unmap of an unmapped page");
      pages.clear(page(offset), page(offset + length));
      reserved -= length;
    }

    @Override
    public void release(Region range) {
      check(pagesOf(range, 0, range.size()).isEmpty(), "release of a range with mapped pages");
      regions.remove(range);
    }

    private BitSet pagesOf(Region range, long offset, long length) {
      call();
      boolean inside = offset >= 0 && length > 0 && offset + length <= range.size();
      check(inside && (offset | length) % PAGE == 0, "pages at %d, length %d", offset, length);
      BitSet pages = own(range).pages;
      if (pages == null) {
        throw new AssertionError("The placer used a plain region as an address range");
      }
      return pages;
    }
  }
}
