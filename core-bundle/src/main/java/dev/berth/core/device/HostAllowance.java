package dev.berth.core.device;

import dev.berth.spi.HostBudget;
import dev.berth.spi.Option;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The host memory that a manager's devices and spilled buffers share. */
public final class HostAllowance implements HostBudget {
  private static final String PROPERTY = "dev.berth.host.budget";

  private final long total;
  private final AtomicLong taken = new AtomicLong();

  /** Creates a budget of that many bytes. */
  public HostAllowance(long total) {
    this.total = total;
  }

  /** Returns what the system property allows, or else what is safe on this machine. */
  public static long defaultBytes() {
    String configured = System.getProperty(PROPERTY);
    if (configured == null) {
      return safeShare(MachineMemory.usableBytes(Path.of("/")), Runtime.getRuntime().maxMemory());
    }
    return Option.size(PROPERTY, 0, "").valueIn(Map.of(PROPERTY, configured));
  }

  /**
   * Leaves room for a full Java heap, and a sixteenth for the rest of the process. A heap that may
   * take everything still leaves Berth an eighth, or no pool could work at all.
   */
  static long safeShare(long memory, long heap) {
    return Math.max(memory / 8, memory - memory / 16 - heap);
  }

  @Override
  public boolean tryTake(long bytes) {
    return bytes <= total - taken.getAndUpdate(now -> bytes <= total - now ? now + bytes : now);
  }

  @Override
  public void giveBack(long bytes) {
    taken.addAndGet(-bytes);
  }

  @Override
  public long totalBytes() {
    return total;
  }

  @Override
  public long freeBytes() {
    return total - taken.get();
  }
}
