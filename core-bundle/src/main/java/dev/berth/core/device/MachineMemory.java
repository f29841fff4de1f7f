package dev.berth.core.device;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/** Finds how much memory the process may use before the system ends it. */
final class MachineMemory {
  private static final Pattern TOTAL = Pattern.compile("MemTotal:\\s+(\\d{1,15}) kB");

  private MachineMemory() {}

  /** Returns the least of the machine's memory and the limits of the process's cgroups. */
  static long usableBytes(Path root) {
    long least = physicalBytes(root);
    for (String line : lines(root.resolve("proc/self/cgroup"))) {
      String[] entry = line.split(":/?", 3);
      if (entry.length == 3 && entry[1].isEmpty()) {
        least = Math.min(least, limit(root.resolve("sys/fs/cgroup"), entry[2], "memory.max"));
      } else if (entry.length == 3 && List.of(entry[1].split(",", -1)).contains("memory")) {
        Path mount = root.resolve("sys/fs/cgroup/memory");
        least = Math.min(least, limit(mount, entry[2], "memory.limit_in_bytes"));
      }
    }
    return least;
  }

  /** A limit anywhere above the group applies. In a container only the topmost may be visible. */
  private static long limit(Path mount, String group, String file) {
    long least = Long.MAX_VALUE;
    for (Path at = mount.resolve(group); at != null && at.startsWith(mount); at = at.getParent()) {
      for (String line : lines(at.resolve(file))) {
        if (line.matches("\\d{1,18}")) {
          least = Math.min(least, Long.parseLong(line));
        }
      }
    }
    return least;
  }

  private static long physicalBytes(Path root) {
    for (String line : lines(root.resolve("proc/meminfo"))) {
      Matcher total = TOTAL.matcher(line);
      if (total.matches()) {
        return Long.parseLong(total.group(1)) << 10;
      }
    }
    try {
      ObjectName system = new ObjectName(ManagementFactory.OPERATING_SYSTEM_MXBEAN_NAME);
      return (Long)
          ManagementFactory.getPlatformMBeanServer().getAttribute(system, "TotalMemorySize");
    } catch (JMException e) {
      // The JVM's default heap is a quarter of the machine.
      return 4 * Math.min(Runtime.getRuntime().maxMemory(), Long.MAX_VALUE / 4);
    }
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException absent) {
      return List.of();
    }
  }
}
