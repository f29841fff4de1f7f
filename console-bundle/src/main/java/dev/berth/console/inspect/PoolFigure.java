package dev.berth.console.inspect;

import dev.berth.PoolStats;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One of a pool's figures, with its names in every form of {@code stats}.
 *
 * @param key the JSON key, which ends in {@code Bytes} for a size
 * @param label the words for people
 * @param metric the Prometheus name, which ends in {@code _total} for a counter
 */
record PoolFigure(String key, String label, String metric, ToLongFunction<PoolStats> value) {
  static final List<PoolFigure> ALL =
      List.of(
          new PoolFigure("liveBuffers", "Live buffers", "live_buffers", PoolStats::liveBuffers),
          new PoolFigure("liveBytes", "Live", "live_bytes", PoolStats::liveBytes),
          new PoolFigure("peakLiveBytes", "Peak live", "peak_live_bytes", PoolStats::peakLiveBytes),
          new PoolFigure("limitBytes", "Limit on live", "limit_bytes", PoolStats::limit),
          new PoolFigure("reservedBytes", "Reserved", "reserved_bytes", PoolStats::reservedBytes),
          new PoolFigure(
              "peakReservedBytes",
              "Peak reserved",
              "peak_reserved_bytes",
              PoolStats::peakReservedBytes),
          new PoolFigure(
              "maxReservedBytes",
              "Limit on reserved",
              "max_reserved_bytes",
              PoolStats::maxReserved),
          new PoolFigure("cachedBytes", "Idle in caches", "cached_bytes", PoolStats::cachedBytes),
          new PoolFigure("spilledBytes", "Spilled", "spilled_bytes", PoolStats::spilledBytes),
          new PoolFigure(
              "spillWrittenBytes",
              "Written to the spill file",
              "spill_written_bytes_total",
              PoolStats::spillWrittenBytes),
          new PoolFigure("allocations", "Allocations", "allocations_total", PoolStats::allocations),
          new PoolFigure(
              "failedAllocations",
              "Failed allocations",
              "failed_allocations_total",
              PoolStats::failedAllocations),
          new PoolFigure(
              "deviceCalls", "Device calls", "device_calls_total", PoolStats::deviceCalls),
          new PoolFigure("movedBuffers", "Moves", "moved_buffers_total", PoolStats::movedBuffers),
          new PoolFigure("movedBytes", "Moved", "moved_bytes_total", PoolStats::movedBytes));

  boolean isSize() {
    return key.endsWith("Bytes");
  }
}
