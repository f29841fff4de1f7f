package dev.berth.cpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.spi.HostBudget;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Checks what the kernel really holds, as {@code /proc/self/smaps} reports it. */
class LinuxAllocatorTest {
  private static final long PAGE = 2L << 20;

  private final Budget budget = new Budget();
  private final LinuxAllocator memory = new LinuxAllocator(budget);

  @BeforeEach
  void needsLinux() {
    assumeTrue(LinuxAllocator.isSupported());
  }

  @Test
  void unmappingReturnsResidentMemoryAndSplitsNoMapping() throws IOException {
    Region range = memory.reserve(16 * PAGE);
    memory.map(range, 0, 16 * PAGE);
    memory.fill(range, 0, 16 * PAGE, (byte) 1);
    long resident = residentBytes(range);
    for (int page = 0; page < 16; page += 2) {
      memory.unmap(range, page * PAGE, PAGE);
    }
    assertThat(resident - residentBytes(range)).isEqualTo(8 * PAGE);
    assertThat(budget.taken).isEqualTo(8 * PAGE);
    assertThat(mappingAt(range.address() + 15 * PAGE).getFirst())
        .isEqualTo(mappingAt(range.address()).getFirst());
    memory.release(range);
  }

  @Test
  void largeRegionsAskForHugePages() throws IOException {
    Path size = Path.of("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size");
    assumeTrue(Files.exists(size) && Files.readAllLines(size).contains("2097152"));
    Region region = memory.allocate(PAGE + 1, 64);
    assertThat(region.address() % PAGE).isZero();
    assertThat(mappingAt(region.address()).getLast()).contains(" hg");
    memory.free(region);
  }

  @Test
  void releasedRangesLeaveNoAddressesBehind() {
    // Only about 125 of these fit in a process at once.
    for (int i = 0; i < 300; i++) {
      Region range = memory.reserve(1L << 40);
      assertThat(range).isNotNull();
      memory.release(range);
    }
  }

  @Test
  void offsetsPastFourGibibytesWork() {
    Region range = memory.reserve(6L << 30);
    memory.map(range, 5L << 30, PAGE);
    memory.fill(range, 5L << 30, 8, (byte) 7);
    assertThat(memory.view(range, 0, range.size()).get(JAVA_BYTE, 5L << 30)).isEqualTo((byte) 7);
    memory.unmap(range, 5L << 30, PAGE);
    memory.release(range);
  }

  @Test
  void aRefusalByTheSystemGivesNullAndChargesNothing() {
    assertThat(memory.reserve(1L << 60)).isNull();
    assertThat(memory.allocate(1L << 60, 64)).isNull();
    assertThat(new MallocAllocator(budget).allocate(1L << 60, 64)).isNull();
    assertThat(budget.taken).isZero();
  }

  @Test
  void aSystemPropertyForcesThePortablePath() {
    assertThat(new CpuDevice().open(() -> budget).capability(VirtualMemory.class)).isPresent();
    System.setProperty("dev.berth.cpu.portable", "true");
    try {
      assertThat(new CpuDevice().open(() -> budget).capability(VirtualMemory.class)).isEmpty();
    } finally {
      System.clearProperty("dev.berth.cpu.portable");
    }
  }

  private static long residentBytes(Region range) throws IOException {
    return mappingAt(range.address()).stream()
        .filter(line -> line.startsWith("Rss:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
        .sum();
  }

  private static List<String> mappingAt(long address) throws IOException {
    String all = Files.readString(Path.of("/proc/self/smaps"));
    for (String mapping : all.split("\n(?=[0-9a-f]+-)", -1)) {
      String[] bounds = mapping.split("[- ]", 3);
      if (address >= Long.parseUnsignedLong(bounds[0], 16)
          && address < Long.parseUnsignedLong(bounds[1], 16)) {
        return mapping.lines().toList();
      }
    }
    throw new AssertionError("Nothing is mapped at " + Long.toHexString(address));
  }

  private static final class Budget implements HostBudget {
    long taken;

    @Override
    public boolean tryTake(long bytes) {
      taken += bytes;
      return true;
    }

    @Override
    public void giveBack(long bytes) {
      taken -= bytes;
    }

    @Override
    public long totalBytes() {
      return Long.MAX_VALUE;
    }

    @Override
    public long freeBytes() {
      return Long.MAX_VALUE - taken;
    }
  }
}
