package dev.berth.example.opencl;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Stream;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** Fills two vectors on the CPU, moves them to an OpenCL device, and computes y = 2x + y there. */
public final class Saxpy {
  private static final String DEVICE = "opencl:0";
  private static final int COUNT = 1 << 20;

  private Saxpy() {}

  /** Exits with status 1 if there is no device or the answer is wrong. */
  public static void main(String[] args) {
    try (MemoryManager memory = MemoryManager.open()) {
      if (memory.devices().stream().noneMatch(device -> device.name().equals(DEVICE))) {
        System.err.println("There is no " + DEVICE + ". ./berth doctor says why.");
        System.exit(1);
      }
      long wrong = run(memory);
      System.out.println("saxpy on " + DEVICE + ": " + wrong + " of " + COUNT + " values wrong");
      if (wrong > 0) {
        System.exit(1);
      }
    }
  }

  private static long run(MemoryManager memory) {
    try (Pool pool = memory.createPool(PoolSpec.named("vectors").on("cpu:0", DEVICE));
        Stream stream = memory.createStream(DEVICE);
        SaxpyKernel kernel = new SaxpyKernel(stream.device());
        Buffer x = ramp(pool);
        Buffer y = ramp(pool)) {
      pool.moveTo(DEVICE);

      // Closing these pins records a fence, so the buffers stay put until the kernel is done.
      try (Pin xs = x.pin(stream);
          Pin ys = y.pin(stream)) {
        kernel.enqueue(stream.nativeHandle(), COUNT, 2f, xs.address(), ys.address());
      }

      float[] result = new float[COUNT];
      y.read(0, MemorySegment.ofArray(result)); // Waits for that fence.
      return IntStream.range(0, COUNT).filter(i -> result[i] != 3f * i).count();
    }
  }

  /** Returns a buffer that holds 0, 1, 2 and so on. */
  private static Buffer ramp(Pool pool) {
    Buffer buffer = pool.allocate((long) COUNT * Float.BYTES);
    try (Pin pin = buffer.pin()) {
      MemorySegment values = pin.segment();
      for (int i = 0; i < COUNT; i++) {
        values.setAtIndex(JAVA_FLOAT, i, (float) i);
      }
    }
    return buffer;
  }
}
