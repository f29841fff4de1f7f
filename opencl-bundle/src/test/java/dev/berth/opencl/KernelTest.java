package dev.berth.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.Stream;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.spi.Device;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.opencl.CL10;

/** A real kernel on the buffers of a real manager. */
@ParameterizedClass
@ValueSource(strings = {"coarse", "fine"})
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KernelTest {
  private static final int COUNT = 1 << 16;
  private static final long BYTES = 4L * COUNT;

  @Parameter String grain;

  private String name;
  private MemoryManager memory;
  private Stream stream;
  private Increment kernel;
  private long context;

  @BeforeEach
  void open() {
    Device device = Pocl.device(grain);
    name = device.name();
    memory = ManagerSpec.discovering().with(device).open();
    stream = memory.createStream(name);
    assertThat(stream.device().hostReach())
        .isEqualTo(grain.equals("fine") ? DeviceInfo.Reach.DIRECT : DeviceInfo.Reach.MAPPED);
    context = stream.device().nativeHandle("context");
    kernel = new Increment(context, stream.device().nativeHandle("device"));
  }

  @AfterEach
  void close() {
    if (memory != null) {
      stream.close();
      kernel.close();
      memory.close();
    }
  }

  private Pool pool(String... devices) {
    return memory.createPool(PoolSpec.named("pool" + memory.pools().size()).on(devices));
  }

  private static Buffer ramp(Pool pool) {
    Buffer buffer = pool.allocate(BYTES);
    buffer.write(0, MemorySegment.ofArray(rampFrom(0)));
    return buffer;
  }

  private static int[] rampFrom(int first) {
    return IntStream.range(first, first + COUNT).toArray();
  }

  private static void assertRampFrom(int first, Buffer buffer) {
    int[] values = new int[COUNT];
    buffer.read(0, MemorySegment.ofArray(values));
    assertThat(Arrays.mismatch(values, rampFrom(first))).as("the first wrong value").isEqualTo(-1);
  }

  private void increment(Buffer buffer, Stream on) {
    try (Pin pin = buffer.pin(on)) {
      assertThat(pin.device().name()).isEqualTo(name);
      kernel.enqueue(on.nativeHandle(), pin.address(), buffer.size() / 4);
    }
  }

  private static long addressOf(Buffer buffer) {
    try (Pin pin = buffer.pin()) {
      return pin.address();
    }
  }

  @Test
  void givesTheRightAnswerOnBuffersThatMovedThereAndBackAndThere() {
    try (Pool pool = pool("cpu:0", name);
        Buffer buffer = ramp(pool)) {
      pool.moveTo(name);
      increment(buffer, stream);
      pool.moveTo("cpu:0");
      assertThat(buffer.device().name()).isEqualTo("cpu:0");
      assertRampFrom(1, buffer);
      pool.moveTo(name);
      increment(buffer, stream);

      try (Pin pin = buffer.pin()) {
        assertThat(pin.segment().toArray(JAVA_INT)).isEqualTo(rampFrom(2));
      }
    }
    Signals.assertJavaHandlesItsFaults();
  }

  @Test
  void aBlockUsedThroughASliceIsKeptUntilTheKernelHasRun() {
    try (Pool pool = pool(name);
        Gate gate = new Gate(context, stream.nativeHandle())) {
      long address;
      try (Buffer buffer = ramp(pool);
          Buffer slice = buffer.slice(1024, 1024)) {
        address = addressOf(buffer);
        increment(slice, stream);
      }
      pool.trim();

      try (Buffer next = ramp(pool)) {
        assertThat(Math.abs(addressOf(next) - address)).isGreaterThanOrEqualTo(BYTES);
        gate.open();
        stream.synchronize();
        assertRampFrom(0, next);
      }
      pool.trim();
      assertThat(pool.stats().reservedBytes()).isZero();
    }
  }

  @Test
  void hostMemoryUnderAQueuedCopyIsKeptUntilTheCopyHasRun() {
    try (Pool device = pool(name);
        Pool host = pool("cpu:0");
        Buffer target = device.allocate(BYTES);
        Gate gate = new Gate(context, stream.nativeHandle())) {
      try (Buffer source = ramp(host)) {
        source.copyTo(0, target, 0, BYTES, stream);
      }
      host.trim();
      host.allocate(Request.of(BYTES).zeroed()).close();

      gate.open();
      assertRampFrom(0, target);
    }
  }

  @Test
  void aMoveAfterAPlainPinWaitsForTheDevicesQueue() {
    long queue = stream.device().nativeHandle("queue");
    try (Pool pool = pool(name, "cpu:0");
        Buffer buffer = ramp(pool);
        Gate gate = new Gate(context, queue)) {
      kernel.enqueue(queue, addressOf(buffer), COUNT);

      var move = CompletableFuture.runAsync(() -> pool.moveTo("cpu:0"));
      assertThat(move).failsWithin(Duration.ofMillis(200));
      gate.open();

      move.join();
      assertRampFrom(1, buffer);
    }
  }

  @Test
  void runsOnAQueueOfTheApplicationsOwn() {
    long queue = CL10.nclCreateCommandQueue(context, stream.device().nativeHandle("device"), 0, 0);
    try (Pool pool = pool(name);
        Buffer buffer = ramp(pool);
        Stream wrapped = memory.wrapStream(name, queue)) {
      increment(buffer, wrapped);
      assertRampFrom(1, buffer);
    }
    assertThat(CL10.clFinish(queue)).isZero();
    CL10.clReleaseCommandQueue(queue);
  }

  @Test
  void kernelsAndStreamsOutliveASwapOfTheDevice() throws InterruptedException {
    try (Pool pool = pool(name);
        Buffer buffer = ramp(pool)) {
      increment(buffer, stream);
      DeviceInfo old = buffer.device();

      try (var _ = Admin.of(memory).register(Pocl.device(grain), 10, "successor")) {
        while (old.state() != DeviceInfo.State.CLOSED) {
          Thread.sleep(2);
        }
        increment(buffer, stream);
        assertRampFrom(2, buffer);
      }
    }
  }
}
