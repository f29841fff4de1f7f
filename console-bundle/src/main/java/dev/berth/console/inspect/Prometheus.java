package dev.berth.console.inspect;

import dev.berth.AllocatorStats;
import dev.berth.DeviceInfo;
import dev.berth.PoolStats;
import dev.berth.console.output.Columns;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Writes figures in Prometheus's text format. A cap that is not set has no sample. */
final class Prometheus {
  private final StringJoiner lines = new StringJoiner("\n");

  private Prometheus() {}

  static String text(
      List<DeviceInfo> devices, Map<String, PoolStats> pools, List<AllocatorStats> allocators) {
    Prometheus out = new Prometheus();
    List<DeviceInfo> active =
        devices.stream().filter(d -> d.state() == DeviceInfo.State.ACTIVE).toList();
    out.family(
        "device",
        "capacity_bytes",
        "Capacity",
        active,
        DeviceInfo::name,
        d -> DevicesCommand.ifKnown(d::totalBytes));
    out.family(
        "device",
        "free_bytes",
        "Free",
        active,
        DeviceInfo::name,
        d -> DevicesCommand.ifKnown(d::freeBytes));
    out.family(
        "device",
        "draining_generations",
        "Generations that are draining",
        devices,
        DeviceInfo::name,
        d -> d.state() == DeviceInfo.State.DRAINING ? 1 : 0);
    for (PoolFigure figure : PoolFigure.ALL) {
      out.family(
          "pool",
          figure.metric(),
          figure.label(),
          pools.entrySet(),
          Map.Entry::getKey,
          pool -> figure.value().applyAsLong(pool.getValue()));
    }
    List<AllocatorStats> accounts =
        allocators.stream()
            .filter(
                account ->
                    pools.keySet().stream().anyMatch(pool -> account.name().startsWith(pool + "/")))
            .toList();
    out.family(
        "account", "live_bytes", "Live", accounts, AllocatorStats::name, AllocatorStats::liveBytes);
    out.family(
        "account",
        "live_buffers",
        "Live buffers",
        accounts,
        AllocatorStats::name,
        AllocatorStats::liveBuffers);
    out.family(
        "account",
        "limit_bytes",
        "Limit on live",
        accounts,
        AllocatorStats::name,
        AllocatorStats::limit);
    return out.lines.toString();
  }

  private <T> void family(
      String label,
      String metric,
      String help,
      Collection<T> subjects,
      Function<T, String> name,
      ToLongFunction<T> value) {
    // A series may appear once only, and two accounts can have the same path.
    Map<String, Long> samples = new LinkedHashMap<>();
    for (T subject : subjects) {
      long sample = value.applyAsLong(subject);
      if (sample != Columns.NO_SIZE) {
        samples.merge(name.apply(subject), sample, Long::sum);
      }
    }
    if (samples.isEmpty()) {
      return;
    }
    String family = "berth_" + label + "_" + metric;
    lines.add("# HELP " + family + " " + help + ", by " + label + ".");
    lines.add("# TYPE " + family + (metric.endsWith("_total") ? " counter" : " gauge"));
    samples.forEach(
        (subject, sample) ->
            lines.add(family + "{" + label + "=\"" + escape(subject) + "\"} " + sample));
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
  }
}
