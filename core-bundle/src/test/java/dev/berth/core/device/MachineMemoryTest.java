package dev.berth.core.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineMemoryTest {
  private static final long GIB = 1L << 30;

  @TempDir Path root;

  @BeforeEach
  void machineOf16Gib() throws IOException {
    write("proc/meminfo", "MemTotal:       16777216 kB\nMemFree:  1 kB");
  }

  @Test
  void aLimitAboveTheProcesssOwnGroupApplies() throws IOException {
    write("proc/self/cgroup", "0::/pod/task");
    write("sys/fs/cgroup/pod/memory.max", Long.toString(2 * GIB));
    write("sys/fs/cgroup/pod/task/memory.max", "max");
    assertThat(MachineMemory.usableBytes(root)).isEqualTo(2 * GIB);
  }

  @Test
  void inAVersion1ContainerOnlyTheTopIsVisible() throws IOException {
    write("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", Long.toString(3 * GIB));
    assertThat(MachineMemory.usableBytes(root)).isEqualTo(3 * GIB);
  }

  @Test
  void withoutALimitTheMachineCounts() throws IOException {
    write("proc/self/cgroup", "4:memory:/");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712");
    assertThat(MachineMemory.usableBytes(root)).isEqualTo(16 * GIB);
  }

  @Test
  void theBudgetLeavesRoomForTheJavaHeap() {
    assertThat(HostAllowance.safeShare(16 * GIB, 4 * GIB)).isEqualTo(11 * GIB);
    assertThat(HostAllowance.safeShare(16 * GIB, 16 * GIB)).isEqualTo(2 * GIB);
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text + "\n");
  }
}
