package dev.berth.spi;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A placer's view of its device and its options. What it takes here counts against the pool's
 * {@code maxReserved}, past which it is refused as if the device were full. It may be used only
 * during the core's calls to the strategy and the placer.
 */
@ProviderType
public interface PlacerContext {
  /** Returns the value of one of the strategy's {@link PoolStrategy#options()}. */
  <T> T option(Option<T> option);

  /** Takes a region, aligned to the device's alignment at least, or returns null if refused. */
  @Nullable Region allocate(long size, long alignment);

  /** Gives back a region from {@link #allocate}. */
  void free(Region region);

  /** Returns the device's virtual memory, if it has any. Only mapped pages count as taken. */
  Optional<VirtualMemory> virtualMemory();

  /** Returns the alignment that every block must have. */
  long alignment();

  /** Returns the device's capacity. Unlike {@code maxReserved}, it does not change. */
  long totalBytes();

  /** Returns an estimate of how much more would be granted now. This asks the driver. */
  long availableBytes();

  /** Returns the size of the largest region that the device ever gives. */
  long largestAllocation();
}
