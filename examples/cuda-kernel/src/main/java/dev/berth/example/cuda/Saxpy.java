package dev.berth.example.cuda;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Stream;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** Uploads two vectors from page-locked memory and computes y = 2x + y, all on one stream. */
public final class Saxpy {
  private static final String DEVICE = "cuda:0";
  private static final int COUNT = 1 << 20;
  private static final long BYTES = (long) COUNT * Float.BYTES;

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
    try (Pool gpu = memory.createPool(PoolSpec.named("vectors").on(DEVICE));
        Pool host = memory.createPool(PoolSpec.named("uploads").on("cuda-host:0"));
        Stream stream = memory.createStream(DEVICE);
        SaxpyKernel kernel = new SaxpyKernel(stream.device());
        Buffer x = gpu.allocate(BYTES);
        Buffer y = gpu.allocate(BYTES)) {
      // The upload is released while the copies are still queued; Berth reuses it only after them.
      try (Buffer upload = host.allocate(BYTES)) {
        fillWithIndices(upload);
        upload.copyTo(0, x, 0, BYTES, stream);
        upload.copyTo(0, y, 0, BYTES, stream);
      }

      try (Pin xs = x.pin(stream);
          Pin ys = y.pin(stream)) {
        kernel.launch(stream.nativeHandle(), COUNT, 2f, xs.address(), ys.address());
      }

      float[] result = new float[COUNT];
      y.read(0, MemorySegment.ofArray(result)); // Waits for the kernel.
      return IntStream.range(0, COUNT).filter(i -> result[i] != 3f * i).count();
    }
  }

  private static void fillWithIndices(Buffer buffer) {
    try (Pin pin = buffer.pin()) {
      MemorySegment values = pin.segment();
      for (int i = 0; i < COUNT; i++) {
        values.setAtIndex(JAVA_FLOAT, i, (float) i);
      }
    }
  }
}
