package dev.berth.core.device;

import static java.util.Objects.requireNonNull;

import dev.berth.BerthException;
import dev.berth.spi.Chunks;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.HostAccess;
import dev.berth.spi.PeerCopy;
import dev.berth.spi.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open {@link DeviceAllocator} behind its {@link Guard}. Thread-safe. */
public final class Driver {
  /** Shorter copies within host memory cost less than watching them would. */
  private static final long BRIEF_BYTES = 256 << 10;

  private static final long BOUNCE_BYTES = 1 << 20;

  private final DeviceAllocator allocator;
  private final Guard guard;
  private final Traits traits;
  private final @Nullable HostAccess hostAccess;
  private final @Nullable PeerCopy peerCopy;

  private Driver(DeviceAllocator allocator, Guard guard) {
    this.allocator = allocator;
    this.guard = guard;
    this.traits = Traits.of(allocator);
    this.hostAccess = allocator.capability(HostAccess.class).orElse(null);
    this.peerCopy = allocator.capability(PeerCopy.class).orElse(null);
  }

  static Driver open(Device device, DeviceContext context, Guard guard) {
    DeviceAllocator allocator = guard.call("open", () -> requireNonNull(device.open(context)));
    try {
      return guard.call("describe itself", () -> new Driver(allocator, guard));
    } catch (BerthException e) {
      guard.tryGiveBack("close", allocator::close);
      throw e;
    }
  }

  /** Returns the facts that never change. */
  public Traits traits() {
    return traits;
  }

  /** Returns the guard through which capabilities are called. */
  public Guard guard() {
    return guard;
  }

  /** Returns an optional feature, unguarded. */
  public <T> Optional<T> capability(Class<T> type) {
    return guard.call("describe itself", () -> allocator.capability(type));
  }

  /** Returns a region, or null if there is no room. */
  public @Nullable Region allocate(long size, long alignment) {
    return guard.<@Nullable Region>call("allocate", () -> allocator.allocate(size, alignment));
  }

  /** Frees a region, or logs why that failed and returns false. */
  public boolean tryFree(Region region) {
    return guard.tryGiveBack("free", () -> allocator.free(region));
  }

  /** Returns an estimate of what could still be allocated. */
  public long freeBytes() {
    return guard.call("tell its free memory", allocator::freeBytes);
  }

  /** Waits for all work on the device. */
  public void synchronize() {
    guard.run("finish its work", allocator::synchronize);
  }

  /** Reads into any segment. */
  public void read(Region region, long offset, MemorySegment into) {
    if (into.isNative()) {
      transfer("read", into.byteSize(), () -> allocator.read(region, offset, into));
    } else if (traits.isDirect()) {
      Chunks.copy(view(region, offset, into.byteSize()), into);
    } else {
      bounce(
          into.byteSize(),
          (at, piece) -> {
            read(region, offset + at, piece);
            MemorySegment.copy(piece, 0, into, at, piece.byteSize());
          });
    }
  }

  /** Writes from any segment. */
  public void write(Region region, long offset, MemorySegment from) {
    if (from.isNative()) {
      transfer("write", from.byteSize(), () -> allocator.write(region, offset, from));
    } else if (traits.isDirect()) {
      Chunks.copy(from, view(region, offset, from.byteSize()));
    } else {
      bounce(
          from.byteSize(),
          (at, piece) -> {
            MemorySegment.copy(from, at, piece, 0, piece.byteSize());
            write(region, offset + at, piece);
          });
    }
  }

  /** Sets a range to one value. */
  public void fill(Region region, long offset, long length, byte value) {
    transfer("fill", length, () -> allocator.fill(region, offset, length, value));
  }

  /** Copies to this device or a peer, or returns false if the way leads through the host. */
  public boolean tryCopy(
      Region from, long fromOffset, Driver target, Region to, long toOffset, long length) {
    if (equals(target)) {
      transfer("copy", length, () -> allocator.copy(from, fromOffset, to, toOffset, length));
      return true;
    }
    PeerCopy peers = peerCopy;
    return peers != null
        && guard.call(
            "copy to a peer",
            () -> peers.copyToPeer(from, fromOffset, target.allocator, to, toOffset, length));
  }

  /** Shows a range to the host, which must be able to reach it. */
  public MemorySegment view(Region region, long offset, long length) {
    HostAccess access = requireNonNull(hostAccess);
    Supplier<MemorySegment> view = () -> access.view(region, offset, length);
    return traits.isDirect() ? guard.callBrief("map", view) : guard.call("map", view);
  }

  /** Ends a view. */
  public void endView(Region region, long offset, long length) {
    if (!traits.isDirect()) {
      Runnable end = () -> requireNonNull(hostAccess).endView(region, offset, length);
      // Nobody could try again later, and the host's writes depend on it.
      if (!guard.tryGiveBack("unmap", end)) {
        guard.giveBack("unmap", end);
      }
    }
  }

  OptionalLong nativeHandle(String name) {
    return guard.call("give a native handle", () -> allocator.nativeHandle(name));
  }

  void close() {
    guard.tryGiveBack("close", allocator::close);
  }

  private void transfer(String what, long length, Runnable call) {
    if (traits.isDirect() && length < BRIEF_BYTES) {
      guard.callBrief(what, Guard.returningTrue(call));
    } else {
      guard.run(what, call);
    }
  }

  /** Passes bytes through native scratch memory, a piece at a time. */
  private static void bounce(long length, BiConsumer<Long, MemorySegment> step) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment scratch = arena.allocate(Math.min(length, BOUNCE_BYTES));
      for (long at = 0; at < length; at += BOUNCE_BYTES) {
        step.accept(at, scratch.asSlice(0, Math.min(BOUNCE_BYTES, length - at)));
      }
    }
  }
}
