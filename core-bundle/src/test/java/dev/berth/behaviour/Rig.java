package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.MemoryManager;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Registration;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/**
 * A manager over a host device and an accelerator. After each test it clears and closes everything,
 * and checks that the devices have all their memory back.
 */
@Timeout(60)
abstract class Rig {
  static final int KIB = 1 << 10;
  static final int MIB = 1 << 20;
  static final Duration PATIENCE = Duration.ofSeconds(20);

  final TestDevice host = TestDevice.host("host:0", 256 * MIB);
  final TestDevice gpu = TestDevice.accelerator("gpu:0", 64 * MIB);
  final FirstFit strategy = new FirstFit();
  final List<String> log = new CopyOnWriteArrayList<>();
  MemoryManager memory;
  Admin admin;
  Registration hostPlugin;
  Registration gpuPlugin;
  Registration strategyPlugin;

  private final Logger logger = Logger.getLogger("dev.berth");
  private final Handler capture =
      new Handler() {
        @Override
        public void publish(LogRecord entry) {
          log.add(entry.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  ManagerSpec managerSpec() {
    return ManagerSpec.empty().gracePeriod(PATIENCE);
  }

  @BeforeEach
  void openManager() {
    logger.setUseParentHandlers(false);
    logger.addHandler(capture);
    open(managerSpec());
  }

  /** Replaces the manager by one with other settings. */
  void reopen(ManagerSpec spec) {
    memory.close();
    open(spec);
  }

  private void open(ManagerSpec spec) {
    memory = spec.open();
    admin = Admin.of(memory);
    hostPlugin = admin.register(host, 0, "host-plugin");
    gpuPlugin = admin.register(gpu, 0, "gpu-plugin");
    strategyPlugin = admin.register(strategy, 0, "strategy-plugin");
  }

  @AfterEach
  void everythingIsReturned() {
    host.hook = _ -> {};
    gpu.hook = _ -> {};
    admin.buffers().stream().map(BufferInfo::pool).distinct().forEach(admin::reclaim);
    memory.close();
    logger.removeHandler(capture);
    for (TestDevice device : List.of(host, gpu)) {
      eventually(() -> device.openAllocators.get() == 0);
      assertThat(device.regions).isEmpty();
      assertThat(device.openFences).hasValue(0);
    }
    assertThat(strategy.openPlacers).hasValue(0);
  }

  static PoolSpec on(String... devices) {
    return PoolSpec.named("tensors").on(devices).strategy("first-fit");
  }

  Pool hostPool() {
    return memory.createPool(on("host:0"));
  }

  /** Returns bytes that differ with the seed and with the position. */
  static byte[] pattern(long size, int seed) {
    byte[] bytes = new byte[Math.toIntExact(size)];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  static Buffer patterned(Allocator allocator, long size, int seed) {
    Buffer buffer = allocator.allocate(size);
    buffer.write(0, MemorySegment.ofArray(pattern(size, seed)));
    return buffer;
  }

  /** Returns buffers whose seeds are their indices. */
  static List<Buffer> patternedBuffers(Allocator allocator, int count, long size) {
    return IntStream.range(0, count).mapToObj(seed -> patterned(allocator, size, seed)).toList();
  }

  static byte[] contents(Buffer buffer) {
    byte[] bytes = new byte[Math.toIntExact(buffer.size())];
    buffer.read(0, MemorySegment.ofArray(bytes));
    return bytes;
  }

  static void assertPattern(Buffer buffer, int seed) {
    assertThat(Arrays.mismatch(contents(buffer), pattern(buffer.size(), seed)))
        .as("first changed byte of %s", buffer)
        .isEqualTo(-1);
  }

  /** Checks those of {@link #patternedBuffers} that are not released. */
  static void assertPatterns(List<Buffer> buffers) {
    IntStream.range(0, buffers.size())
        .filter(seed -> buffers.get(seed).refCount() > 0)
        .forEach(seed -> assertPattern(buffers.get(seed), seed));
  }

  static long addressOf(Buffer buffer) {
    try (Pin pin = buffer.pin()) {
      return pin.address();
    }
  }

  static OutOfDeviceMemoryException refusalOf(Runnable request) {
    return catchThrowableOfType(OutOfDeviceMemoryException.class, request::run);
  }

  /** Waits for something that a background thread brings about. */
  static void eventually(BooleanSupplier condition) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(end - System.nanoTime()).as("time left to wait").isPositive();
      LockSupport.parkNanos(1_000_000);
    }
  }

  void eventuallyLogged(String... parts) {
    eventually(() -> log.stream().anyMatch(line -> Arrays.stream(parts).allMatch(line::contains)));
  }

  static <T> CompletableFuture<T> onAnotherThread(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> Thread.ofPlatform().start(task));
  }

  static Throwable thrownOnAnotherThread(Runnable work) {
    return onAnotherThread(() -> catchThrowable(work::run)).join();
  }

  static void await(CountDownLatch latch) {
    eventually(() -> latch.getCount() == 0);
  }
}
