package dev.berth.core.inspect;

import dev.berth.admin.PoolMXBean;
import dev.berth.core.pool.PoolCore;
import java.util.List;

/** A pool as JMX shows it. */
final class PoolBean implements PoolMXBean {
  private final PoolCore pool;

  PoolBean(PoolCore pool) {
    this.pool = pool;
  }

  @Override
  public String getStrategy() {
    return pool.settings().spec().strategy();
  }

  @Override
  public List<String> getDevices() {
    return pool.settings().spec().devices();
  }

  @Override
  public long getLiveBytes() {
    return pool.stats().liveBytes();
  }

  @Override
  public long getPeakLiveBytes() {
    return pool.stats().peakLiveBytes();
  }

  @Override
  public long getLiveBuffers() {
    return pool.stats().liveBuffers();
  }

  @Override
  public long getAllocations() {
    return pool.stats().allocations();
  }

  @Override
  public long getLimit() {
    return pool.stats().limit();
  }

  @Override
  public long getReservedBytes() {
    return pool.stats().reservedBytes();
  }

  @Override
  public long getPeakReservedBytes() {
    return pool.stats().peakReservedBytes();
  }

  @Override
  public long getMaxReserved() {
    return pool.stats().maxReserved();
  }

  @Override
  public long getCachedBytes() {
    return pool.stats().cachedBytes();
  }

  @Override
  public long getSpilledBytes() {
    return pool.stats().spilledBytes();
  }

  @Override
  public long getDeviceCalls() {
    return pool.stats().deviceCalls();
  }

  @Override
  public long getMovedBytes() {
    return pool.stats().movedBytes();
  }

  @Override
  public long getFailedAllocations() {
    return pool.stats().failedAllocations();
  }
}
