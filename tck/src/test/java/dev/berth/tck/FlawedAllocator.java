package dev.berth.tck;

import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.HostAccess;
import dev.berth.spi.HostBudget;
import dev.berth.spi.PeerCopy;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import dev.berth.spi.VirtualMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;

/** The memory of a {@link FlawedDevice}. Every access is bounds-checked, so no flaw can crash. */
final class FlawedAllocator implements DeviceAllocator, HostAccess, VirtualMemory, PeerCopy {
  private static final long PAGE = 1 << 16;

  /** Larger regions get addresses only, since no check touches them. */
  private static final long LARGEST_BACKED = 20 << 20;

  private final FlawedDevice device;
  private final HostBudget budget;
  private final Thread opener = Thread.currentThread();
  private final AtomicInteger views = new AtomicInteger();

  FlawedAllocator(FlawedDevice device, HostBudget budget) {
    this.device = device;
    this.budget = budget;
  }

  record Memory(MemorySegment bytes, long size, long address, long charged) implements Region {}

  static MemorySegment bytes(Region region, long offset, long length) {
    return ((Memory) region).bytes.asSlice(offset, length);
  }

  private Memory memory(long size, long alignment, long charged) {
    MemorySegment bytes = Arena.ofAuto().allocate(size > LARGEST_BACKED ? 1 : size, alignment);
    if (device.has(Flaw.CLOSE_TAKES_THE_SUCCESSORS_MEMORY)) {
      device.wipedOnClose.add(bytes);
    }
    long address = device.has(Flaw.ONE_ADDRESS_FOR_ALL) ? 1L << 40 : bytes.address();
    return new Memory(
        bytes,
        device.has(Flaw.REPORTS_ROUNDED_SIZE) ? (size + 63) & -64 : size,
        device.has(Flaw.ADDRESS_IS_NOT_THE_HOSTS) ? address + (1L << 50) : address,
        charged);
  }

  @Override
  public Region allocate(long asked, long alignment) {
    device.failIf(Flaw.REFUSES_VIRTUAL_THREADS, Thread.currentThread().isVirtual());
    device.failIf(Flaw.CLOSE_ENDS_THE_DRIVER, device.driverEnded);
    long size = device.has(Flaw.NARROWS_SIZE_TO_INT) ? (int) asked : asked;
    if (!budget.tryTake(size)) {
      return device.has(Flaw.IGNORES_REFUSED_BUDGET) ? memory(size, alignment, 0) : null;
    }
    return memory(size, device.has(Flaw.IGNORES_ALIGNMENT) ? 64 : alignment, size);
  }

  @Override
  public void free(Region region) {
    budget.giveBack(device.has(Flaw.NEVER_FREES) ? 0 : ((Memory) region).charged);
  }

  @Override
  public void read(Region region, long offset, MemorySegment into) {
    into.copyFrom(
        bytes(region, device.has(Flaw.READ_IGNORES_OFFSET) ? 0 : offset, into.byteSize()));
  }

  @Override
  public void write(Region region, long offset, MemorySegment from) {
    bytes(region, device.has(Flaw.WRITE_IGNORES_OFFSET) ? 0 : offset, from.byteSize())
        .copyFrom(from);
  }

  @Override
  public void copy(Region from, long fromOffset, Region to, long toOffset, long length) {
    device.failIf(Flaw.COPIES_ONLY_WITHIN_A_REGION, !from.equals(to));
    long copied = device.has(Flaw.COPIES_ONE_CHUNK) ? Math.min(length, 16 << 20) : length;
    bytes(to, device.has(Flaw.COPY_SWAPS_OFFSETS) ? fromOffset : toOffset, copied)
        .copyFrom(bytes(from, fromOffset, copied));
  }

  @Override
  public void fill(Region region, long offset, long length, byte value) {
    bytes(region, offset, device.has(Flaw.FILLS_WHOLE_WORDS) ? length & -4 : length).fill(value);
  }

  @Override
  public boolean copyToPeer(
      Region from, long fromOffset, DeviceAllocator target, Region to, long toOffset, long length) {
    if (!device.has(Flaw.PEER_COPY_CLAIMS_SUCCESS)) {
      copy(from, fromOffset, to, toOffset, length);
    }
    return true;
  }

  @Override
  public long totalBytes() {
    return device.has(Flaw.TOTAL_IS_WHAT_IS_FREE) ? budget.freeBytes() : budget.totalBytes();
  }

  @Override
  public long freeBytes() {
    return device.has(Flaw.MORE_FREE_THAN_TOTAL) ? Long.MAX_VALUE : budget.freeBytes();
  }

  @Override
  public long alignment() {
    return 64;
  }

  @Override
  public void synchronize() {
    if (!device.has(Flaw.SYNCHRONIZE_DOES_NOTHING)) {
      device.streams.runAll();
    }
  }

  @Override
  public OptionalLong nativeHandle(String name) {
    return device.has(Flaw.ZERO_FOR_UNKNOWN_HANDLES) ? OptionalLong.of(0) : OptionalLong.empty();
  }

  @Override
  public <T> Optional<T> capability(Class<T> type) {
    return type == Streams.class
        ? Optional.of(type.cast(device.streams))
        : DeviceAllocator.super.capability(type);
  }

  @Override
  @SuppressWarnings({"restricted", "MustBeClosedChecker"})
  public MemorySegment view(Region region, long offset, long length) {
    device.failIf(Flaw.ONE_VIEW_AT_A_TIME, views.incrementAndGet() > 1);
    MemorySegment view =
        bytes(
            region,
            offset,
            device.has(Flaw.VIEW_RUNS_TO_THE_END) ? region.size() - offset : length);
    if (device.has(Flaw.VIEW_IS_A_SNAPSHOT)) {
      return Arena.ofAuto().allocate(length).copyFrom(view);
    }
    return device.has(Flaw.VIEW_IS_CONFINED) ? view.reinterpret(Arena.ofConfined(), null) : view;
  }

  @Override
  public void endView(Region region, long offset, long length) {
    views.decrementAndGet();
  }

  @Override
  public boolean isDirect() {
    return true;
  }

  @Override
  public long pageSize() {
    return PAGE;
  }

  @Override
  public Region reserve(long size) {
    if (device.has(Flaw.RANGE_TAKES_MEMORY)) {
      return allocate(size, PAGE);
    }
    return memory(size, device.has(Flaw.RANGE_IS_UNALIGNED) ? 64 : PAGE, 0);
  }

  @Override
  public boolean map(Region range, long offset, long length) {
    device.failIf(Flaw.MAPS_ON_ONE_THREAD, !Thread.currentThread().equals(opener));
    if (length > budget.freeBytes() && device.has(Flaw.FAILED_MAP_KEEPS_PAGES)) {
      budget.tryTake(budget.freeBytes());
    }
    return budget.tryTake(length);
  }

  @Override
  public void unmap(Region range, long offset, long length) {
    if (offset > 0 && device.has(Flaw.UNMAP_TAKES_A_NEIGHBOUR)) {
      bytes(range, offset - PAGE, PAGE).fill((byte) 0);
    }
    budget.giveBack(device.has(Flaw.NEVER_UNMAPS) ? 0 : length);
  }

  @Override
  public void release(Region range) {
    free(range);
  }

  @Override
  public void close() {
    device.driverEnded = true;
    device.wipedOnClose.forEach(bytes -> bytes.fill((byte) 0));
  }
}
