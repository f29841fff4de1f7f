package dev.berth.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;

/** A real manager over watched devices, which must have all their memory back after each test. */
abstract class PoolFixture {
  static final long KIB = 1 << 10;
  static final long MIB = 1 << 20;
  static final long GIB = 1 << 30;

  /** The budget is only charged: what a test does not touch takes no memory. */
  final MemoryManager memory = ManagerSpec.discovering().hostBudget(64 * GIB).open();

  private final List<WatchedDevice> devices = new ArrayList<>();

  @AfterEach
  final void everythingIsGivenBack() {
    memory.pools().forEach(Pool::clear);
    memory.close();
    devices.forEach(device -> assertThat(device.used).hasValue(0));
  }

  /** Adds {@code npu:0}, then {@code npu:1}, and so on. */
  final WatchedDevice device(long capacity, boolean paged) {
    WatchedDevice device = new WatchedDevice("npu:" + devices.size(), capacity, paged);
    devices.add(device);
    Admin.of(memory).register(device, 0, "test");
    return device;
  }

  static PoolSpec spec(String strategy) {
    return PoolSpec.named("test").on("npu:0").strategy(strategy);
  }

  static long address(Buffer buffer) {
    try (Pin pin = buffer.pin()) {
      return pin.address();
    }
  }

  /** Releases a buffer, and returns where it was. */
  static long release(Buffer buffer) {
    long address = address(buffer);
    buffer.close();
    return address;
  }

  static OutOfDeviceMemoryException refusal(Pool pool, Request request) {
    var refusal =
        catchThrowableOfType(OutOfDeviceMemoryException.class, () -> pool.allocate(request));
    assertThat(refusal).as("the refusal of " + request).isNotNull();
    return refusal;
  }

  /** Fills a buffer with bytes that follow from its id, and returns it. */
  static Buffer patterned(Buffer buffer) {
    buffer.write(0, MemorySegment.ofArray(pattern(buffer)));
    return buffer;
  }

  static void assertIntact(List<Buffer> buffers) {
    for (Buffer buffer : buffers) {
      assertThat(Arrays.mismatch(bytes(buffer), pattern(buffer)))
          .as("the first wrong byte of buffer %d", buffer.info().id())
          .isEqualTo(-1);
    }
  }

  static byte[] bytes(Buffer buffer) {
    byte[] bytes = new byte[Math.toIntExact(buffer.size())];
    buffer.read(0, MemorySegment.ofArray(bytes));
    return bytes;
  }

  /** Fills a pool with patterned buffers of 1 MiB, and returns every second, releasing the rest. */
  static List<Buffer> checkerboard(Pool pool, int count) {
    List<Buffer> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      all.add(pool.allocate(MIB));
    }
    List<Buffer> survivors = new ArrayList<>();
    for (int i = 0; i < count; i += 2) {
      survivors.add(patterned(all.get(i)));
      all.get(i + 1).close();
    }
    return survivors;
  }

  private static byte[] pattern(Buffer buffer) {
    byte[] bytes = new byte[Math.toIntExact(buffer.size())];
    new SplittableRandom(buffer.info().id()).nextBytes(bytes);
    return bytes;
  }
}
