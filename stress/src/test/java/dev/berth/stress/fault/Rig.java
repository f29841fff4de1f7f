package dev.berth.stress.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.DeviceInfo;
import dev.berth.DeviceInfo.Reach;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Registration;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.spi.PoolStrategy;
import dev.berth.stress.device.Audit;
import dev.berth.stress.device.Faults;
import dev.berth.stress.device.StrictDevice;
import dev.berth.stress.device.Warnings;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** A manager over two strict devices, one small pool, and a model of every buffer's bytes. */
final class Rig implements AutoCloseable {
  static final int KIB = 1024;
  static final int CAP = 256 * KIB;

  /** Isolated managers register no beans, which would take longer than a whole scenario. */
  private static final Admin FACTORY = Admin.of(ManagerSpec.empty().open());

  private static final List<PoolStrategy> STRATEGIES =
      ServiceLoader.load(PoolStrategy.class).stream().map(ServiceLoader.Provider::get).toList();

  final Faults faults = new Faults();
  final StrictDevice gpu;
  final StrictDevice host =
      new StrictDevice(new StrictDevice.Model("host:0", 4 * CAP, 32, Reach.DIRECT, false), faults);
  final MemoryManager memory = FACTORY.isolate(ManagerSpec.empty().gracePeriod(Duration.ZERO));
  final Admin admin = Admin.of(memory);
  final Pool pool;

  private final Setup setup;
  private final Warnings warnings = new Warnings();
  private final Map<Buffer, MemorySegment> model = new LinkedHashMap<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private Registration gpuPlugin;

  /** A strategy, on a device with or without virtual memory. */
  record Setup(String strategy, boolean paged) {
    static List<Setup> all() {
      return STRATEGIES.stream()
          .map(PoolStrategy::name)
          .flatMap(name -> List.of(new Setup(name, true), new Setup(name, false)).stream())
          .toList();
    }
  }

  Rig(Setup setup) {
    this.setup = setup;
    gpu =
        new StrictDevice(
            new StrictDevice.Model("gpu:0", 3 * CAP, 256, Reach.MAPPED, setup.paged), faults);
    gpuPlugin = admin.register(gpu, 0, "test");
    admin.register(host, 0, "test");
    STRATEGIES.forEach(strategy -> admin.register(strategy, 0, "test"));
    pool = memory.createPool(spec("main").on("gpu:0", "host:0"));
  }

  PoolSpec spec(String name) {
    return PoolSpec.named(name).strategy(setup.strategy).maxReserved(CAP);
  }

  /** Runs a step. If a fault stops it, nothing may have changed, and a second try must work. */
  <T> T get(Supplier<T> step) {
    long faultsBefore = faults.injected();
    try {
      return step.get();
    } catch (BerthException e) {
      if (faults.injected() == faultsBefore) {
        throw e;
      }
      verify();
      return step.get();
    }
  }

  void run(Runnable step) {
    get(
        () -> {
          step.run();
          return true;
        });
  }

  /** Allocates a buffer, and gives it random bytes. */
  Buffer keep(Supplier<Buffer> allocation) {
    return keepAll(() -> List.of(allocation.get())).getFirst();
  }

  List<Buffer> keepAll(Supplier<List<Buffer>> allocation) {
    List<Buffer> buffers = get(allocation);
    buffers.forEach(buffer -> model.put(buffer, null));
    for (Buffer buffer : buffers) {
      byte[] bytes = new byte[(int) buffer.size()];
      random.nextBytes(bytes);
      run(() -> buffer.write(0, MemorySegment.ofArray(bytes)));
      model.put(buffer, MemorySegment.ofArray(bytes));
    }
    return buffers;
  }

  /** Returns what the buffer must hold, which the caller changes along with it. */
  MemorySegment expected(Buffer buffer) {
    return model.get(buffer);
  }

  void release(Buffer buffer) {
    model.remove(buffer);
    buffer.close();
  }

  void clear() {
    model.keySet().removeIf(buffer -> buffer.info().pool().equals(pool.name()));
    pool.clear();
  }

  /** Registers the GPU anew, as an update of its bundle does. */
  void swapGpu() {
    Registration old = gpuPlugin;
    gpuPlugin = admin.register(gpu, 0, "test");
    old.close();
  }

  /** Waits until the old generations have closed. */
  void awaitSwap() {
    Audit.eventuallyNone(
        () -> {
          // Any change of settings cuts short the rest that the background takes after a fault.
          admin.setLimit(pool.name(), pool.spec().limit());
          return memory.devices().stream()
              .filter(device -> device.state() == DeviceInfo.State.DRAINING)
              .map(device -> device + " has not closed")
              .toList();
        });
  }

  /** Checks every byte, and that the books count exactly the buffers that are out. */
  void verify() {
    model.forEach(
        (buffer, expected) -> {
          if (expected != null) {
            MemorySegment actual = MemorySegment.ofArray(new byte[(int) buffer.size()]);
            run(() -> buffer.read(0, actual));
            assertThat(actual.mismatch(expected)).as("first wrong byte of %s", buffer).isNegative();
          }
        });
    assertThat(memory.pools().stream().mapToLong(each -> each.stats().liveBytes()).sum())
        .as("live bytes")
        .isEqualTo(model.keySet().stream().mapToLong(Buffer::size).sum());
  }

  /** Verifies and releases all buffers, after which the devices must be empty and get closed. */
  @Override
  public void close() {
    List<StrictDevice> devices = List.of(gpu, host);
    try (warnings) {
      try (memory) {
        verify();
        List.copyOf(model.keySet()).forEach(this::release);
        Audit.nothingIsLeft(memory, memory.pools(), devices);
      }
      Audit.allAreClosed(devices);
      Audit.nothingIsBroken(devices, warnings);
    }
  }
}
