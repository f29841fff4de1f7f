package dev.berth.benchmarks.swap;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Sizes;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.core.device.HostAllowance;
import dev.berth.cpu.CpuDevice;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Times the swap of a CPU device with 2 GiB of buffers, beside one copy of 2 GiB into fresh huge
 * pages. A second thread allocates and pins meanwhile. The arguments are the sizes of buffer to
 * try.
 *
 * <p>The swap is timed until the old device has closed, so it includes freeing the old memory. The
 * copy does not. It is a program rather than a JMH benchmark, since it has two kinds of result.
 */
public final class HotSwap {
  private static final long TOTAL = 2L << 30;
  private static final int ROUNDS = 5;

  private HotSwap() {}

  /** Prints a table with the median speeds, and the longest pauses of any round. */
  public static void main(String[] args) throws InterruptedException {
    System.out.println("buffers of   swap GB/s  copy GB/s  ratio  longest allocate  longest pin");
    for (String size : args.length > 0 ? args : new String[] {"64KiB", "16MiB", "512MiB"}) {
      measure(Sizes.parse(size));
    }
  }

  private static void measure(long size) throws InterruptedException {
    double[] swaps = new double[ROUNDS];
    double[] copies = new double[ROUNDS];
    try (MemoryManager manager = ManagerSpec.discovering().open();
        Pool pool = manager.createPool(PoolSpec.named("swap"))) {
      List<Buffer> buffers = new ArrayList<>();
      while (buffers.size() < TOTAL / size) {
        buffers.add(pool.allocate(size));
        buffers.getLast().fill((byte) buffers.size());
      }
      Admin admin = Admin.of(manager);
      swap(admin, 1); // Warms the code up.
      Bystander bystander = new Bystander(pool, buffers);
      for (int round = 0; round < ROUNDS; round++) {
        copies[round] = (double) TOTAL / plainCopy();
        bystander.start();
        swaps[round] = (double) size * buffers.size() / swap(admin, round + 2);
        bystander.stop();
      }
      verifyAndRelease(buffers);
      System.out.printf(
          "%-12s %9.2f %10.2f %5.0f%% %14.1f ms %9.1f ms%n",
          Sizes.format(size),
          median(swaps),
          median(copies),
          100 * median(swaps) / median(copies),
          bystander.longestAllocate() / 1e6,
          bystander.longestPin() / 1e6);
    }
  }

  /** Returns nanoseconds. */
  private static long swap(Admin admin, int ranking) throws InterruptedException {
    long start = System.nanoTime();
    admin.register(new CpuDevice(), ranking, "benchmark");
    if (!admin.awaitDrained("cpu:0", Duration.ofMinutes(1))) {
      throw new IllegalStateException("The old device is still draining");
    }
    return System.nanoTime() - start;
  }

  /** Returns nanoseconds. */
  private static long plainCopy() {
    HostAllowance budget = new HostAllowance(2 * TOTAL);
    try (DeviceAllocator memory = new CpuDevice().open(() -> budget)) {
      Region from = Objects.requireNonNull(memory.allocate(TOTAL, memory.alignment()));
      Region to = Objects.requireNonNull(memory.allocate(TOTAL, memory.alignment()));
      MemorySegment source = segment(from).fill((byte) 1);
      long start = System.nanoTime();
      segment(to).copyFrom(source);
      long nanos = System.nanoTime() - start;
      memory.free(from);
      memory.free(to);
      return nanos;
    }
  }

  @SuppressWarnings("restricted")
  private static MemorySegment segment(Region region) {
    return MemorySegment.ofAddress(region.address()).reinterpret(region.size());
  }

  private static void verifyAndRelease(List<Buffer> buffers) {
    byte[] last = new byte[1];
    for (int i = 0; i < buffers.size(); i++) {
      try (Buffer buffer = buffers.get(i)) {
        buffer.read(buffer.size() - 1, MemorySegment.ofArray(last));
        if (last[0] != (byte) (i + 1) || buffer.info().isSpilled()) {
          throw new IllegalStateException(buffer + " did not arrive");
        }
      }
    }
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
