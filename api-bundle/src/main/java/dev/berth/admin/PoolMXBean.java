package dev.berth.admin;

import dev.berth.PoolSpec;
import dev.berth.PoolStats;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An open pool in the platform's MBean server, named {@code dev.berth:type=Pool,name="NAME"}. If
 * that is taken by another manager's pool, {@code instance=2} and so on is added. The manager
 * registers and removes it, and any thread may read it.
 */
@ProviderType
public interface PoolMXBean {
  /** Returns {@link PoolSpec#strategy()}. */
  String getStrategy();

  /** Returns {@link PoolSpec#devices()}. */
  List<String> getDevices();

  /** Returns {@link PoolStats#liveBytes()}. */
  long getLiveBytes();

  /** Returns {@link PoolStats#peakLiveBytes()}. */
  long getPeakLiveBytes();

  /** Returns {@link PoolStats#liveBuffers()}. */
  long getLiveBuffers();

  /** Returns {@link PoolStats#allocations()}. */
  long getAllocations();

  /** Returns {@link PoolStats#limit()}. */
  long getLimit();

  /** Returns {@link PoolStats#reservedBytes()}. */
  long getReservedBytes();

  /** Returns {@link PoolStats#peakReservedBytes()}. */
  long getPeakReservedBytes();

  /** Returns {@link PoolStats#maxReserved()}. */
  long getMaxReserved();

  /** Returns {@link PoolStats#cachedBytes()}. */
  long getCachedBytes();

  /** Returns {@link PoolStats#spilledBytes()}. */
  long getSpilledBytes();

  /** Returns {@link PoolStats#deviceCalls()}. */
  long getDeviceCalls();

  /** Returns {@link PoolStats#movedBytes()}. */
  long getMovedBytes();

  /** Returns {@link PoolStats#failedAllocations()}. */
  long getFailedAllocations();
}
