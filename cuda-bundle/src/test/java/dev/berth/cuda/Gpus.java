package dev.berth.cuda;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceProvider;
import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** The devices of one provider, over whichever driver is loaded, and a host budget for them. */
final class Gpus implements HostBudget {
  static final int MIB = 1 << 20;

  private final DeviceProvider provider = new CudaProvider();
  private final AtomicLong free = new AtomicLong(totalBytes());

  Device device(String name) {
    return provider.devices().stream()
        .filter(device -> device.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + name + ". " + provider.diagnosis()));
  }

  DeviceAllocator open(String name) {
    return device(name).open(() -> this);
  }

  static MemorySegment pattern(long seed, int size) {
    byte[] bytes = new byte[size];
    new SplittableRandom(seed).nextBytes(bytes);
    return Arena.ofAuto().allocateFrom(JAVA_BYTE, bytes);
  }

  static boolean holds(DeviceAllocator memory, Region region, long offset, MemorySegment expected) {
    MemorySegment actual = Arena.ofAuto().allocate(expected.byteSize());
    memory.read(region, offset, actual);
    return actual.mismatch(expected) == -1;
  }

  @Override
  public boolean tryTake(long bytes) {
    return free.getAndUpdate(left -> left >= bytes ? left - bytes : left) >= bytes;
  }

  @Override
  public void giveBack(long bytes) {
    free.addAndGet(bytes);
  }

  @Override
  public long totalBytes() {
    return 4L << 30;
  }

  @Override
  public long freeBytes() {
    return free.get();
  }
}
