package dev.berth.arrow;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.DeviceInfo;
import dev.berth.DeviceInfo.Reach;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pin;
import dev.berth.Request;
import java.lang.foreign.Arena;
import org.apache.arrow.memory.AllocationManager;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.ReferenceManager;

/**
 * Serves each of Arrow's allocations from a buffer that only a pin keeps. Nothing but Arrow can
 * then free the bytes, not even clearing the pool.
 */
final class PinnedMemory implements AllocationManager.Factory {
  /** What the Arrow format recommends. */
  private static final int ALIGNMENT = 64;

  /** Native code that is handed an empty buffer expects an address other than null. */
  private static final long EMPTY_ADDRESS = Arena.global().allocate(1, ALIGNMENT).address();

  private final Allocator source;
  private final ArrowBuf empty = new ArrowBuf(ReferenceManager.NO_OP, null, 0, EMPTY_ADDRESS);

  PinnedMemory(Allocator source) {
    DeviceInfo device = source.device();
    if (device.hostReach() == Reach.NONE) {
      throw new IllegalArgumentException(unreachable(source, device));
    }
    this.source = source;
  }

  /**
   * Rounds up by at most an eighth. Arrow's default, a power of two, suits Netty's pool, and
   * doubles a column of 2^n rows for the sake of its validity bits. Steps in proportion to the size
   * still let a buffer that grows bit by bit be copied seldom.
   */
  static long rounded(long size) {
    long step = Math.max(ALIGNMENT, Long.highestOneBit(size) / 8);
    return size > Request.MAX_SIZE ? size : Math.ceilDiv(size, step) * step;
  }

  @Override
  public ArrowBuf empty() {
    return empty;
  }

  @Override
  public AllocationManager create(BufferAllocator accountant, long size) {
    if (size > Request.MAX_SIZE) {
      throw new OutOfMemoryException(
          "Cannot allocate " + size + " bytes: the largest buffer is 16 TiB");
    }
    try (Buffer buffer = source.allocate(Request.of(size).alignedTo(ALIGNMENT))) {
      Pin pin = buffer.pin();
      try {
        // The pool may have moved to another device since the last request.
        return switch (pin.device().hostReach()) {
          case DIRECT -> new Pinned(accountant, pin, pin.address(), size);
          case MAPPED -> mapped(accountant, buffer, pin);
          case NONE -> throw new OutOfMemoryException(unreachable(source, pin.device()));
        };
      } catch (RuntimeException | Error e) {
        pin.close();
        throw e;
      }
    } catch (OutOfDeviceMemoryException refusal) {
      throw new OutOfMemoryException(refusal.getMessage(), refusal);
    }
  }

  /** Only a segment maps such memory, and only a shared one can be closed on any thread. */
  private static Pinned mapped(BufferAllocator accountant, Buffer buffer, Pin plain) {
    try (plain) {
      Pin shared = buffer.pinShared();
      try {
        return new Pinned(accountant, shared, shared.segment().address(), buffer.size());
      } catch (RuntimeException | Error e) {
        shared.close();
        throw e;
      }
    }
  }

  private static String unreachable(Allocator source, DeviceInfo device) {
    return "Arrow needs memory that the host can address, but %s is on %s. Use a pool on the CPU or on shared memory"
        .formatted(source.name(), device.name());
  }

  private static final class Pinned extends AllocationManager {
    private final Pin pin;
    private final long address;
    private final long size;

    Pinned(BufferAllocator accountant, Pin pin, long address, long size) {
      super(accountant);
      this.pin = pin;
      this.address = address;
      this.size = size;
    }

    @Override
    public long getSize() {
      return size;
    }

    @Override
    protected long memoryAddress() {
      return address;
    }

    @Override
    protected void release0() {
      pin.close();
    }
  }
}
