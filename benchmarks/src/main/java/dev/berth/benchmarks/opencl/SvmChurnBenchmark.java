package dev.berth.benchmarks.opencl;

import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.PoolSpec;
import dev.berth.benchmarks.allocate.Churn;
import dev.berth.benchmarks.allocate.SizeMix;
import dev.berth.benchmarks.subject.BerthSubject;
import dev.berth.benchmarks.subject.HeldMemory;
import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL20;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Release and allocate tensors on {@code opencl:0}. */
@BenchmarkMode({Mode.AverageTime, Mode.SampleTime})
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class SvmChurnBenchmark {
  private static final String DEVICE = "opencl:0";

  @Param({"berth", "clSVMAlloc"})
  public String subject;

  private MemoryManager memory;
  private Subject allocator;
  private Churn churn;

  @Setup
  public void open() {
    memory = MemoryManager.open();
    allocator =
        switch (subject) {
          case "berth" -> new BerthSubject(memory, PoolSpec.named("benchmark").on(DEVICE));
          case "clSVMAlloc" -> new DriverSubject(device().nativeHandle("context"));
          default -> throw new IllegalArgumentException("Unknown subject " + subject);
        };
    SizeMix mix = SizeMix.named("tensor");
    churn = new Churn(allocator, mix, mix.live(), 0);
  }

  @TearDown
  public void close() {
    HeldMemory.note(allocator);
    churn.close();
    memory.close();
  }

  @Benchmark
  public void step() {
    churn.step();
  }

  private DeviceInfo device() {
    return memory.devices().stream()
        .filter(device -> device.name().equals(DEVICE))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("There is no " + DEVICE));
  }

  private record DriverSubject(long context) implements Subject {
    @Override
    public Slots slots(int count) {
      long[] addresses = new long[count];
      return new Slots() {
        @Override
        public void allocate(int slot, int size) {
          addresses[slot] = CL20.nclSVMAlloc(context, CL10.CL_MEM_READ_WRITE, size, 0);
          if (addresses[slot] == 0) {
            throw new IllegalStateException("clSVMAlloc refused " + size + " bytes");
          }
        }

        @Override
        public void release(int slot) {
          CL20.nclSVMFree(context, addresses[slot]);
        }

        @Override
        public long address(int slot) {
          return addresses[slot];
        }
      };
    }

    @Override
    public OptionalLong heldBytes() {
      return OptionalLong.empty();
    }
  }
}
