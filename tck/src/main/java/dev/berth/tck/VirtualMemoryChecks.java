package dev.berth.tck;

import static dev.berth.tck.DeviceRig.MIB;
import static dev.berth.tck.DeviceRig.granted;
import static dev.berth.tck.DeviceRig.pattern;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The rules of {@link VirtualMemory}. */
final class VirtualMemoryChecks {
  static final List<DeviceCheck> ALL =
      List.of(
          check("a range is made of whole pages", VirtualMemoryChecks::pages),
          check("a range takes no memory", VirtualMemoryChecks::free),
          check("mapping too much maps nothing", VirtualMemoryChecks::tooMuch),
          check("unmapped memory can be mapped again", VirtualMemoryChecks::reuse),
          check("pages keep their bytes while others come and go", VirtualMemoryChecks::neighbours)
              .onRealBytes(),
          check("any threads can map at once", VirtualMemoryChecks::threads).onRealBytes());

  private VirtualMemoryChecks() {}

  private static DeviceCheck check(String rule, ThrowingConsumer<Pages> body) {
    return DeviceCheck.given(VirtualMemory.class, rule, rig -> body.accept(new Pages(rig)));
  }

  private static void pages(Pages pages) {
    assertThat(Long.bitCount(pages.size)).as("bits set in pageSize()").isOne();
    for (int count = 1; count <= 5; count++) {
      Region range = pages.reserve(count);
      assertThat(range.size()).isEqualTo(count * pages.size);
      assertThat(range.address() % pages.size).as("the address, modulo the page size").isZero();
    }
  }

  private static void free(Pages pages) {
    pages.reserve(pages.onDevice());
    pages.reserve(pages.onDevice());
    pages.rig.region(32 * MIB);
  }

  private static void tooMuch(Pages pages) {
    long count = pages.onDevice() + 1;
    Region range = pages.reserve(count);
    assertThat(pages.memory.map(range, 0, count * pages.size)).as("map()").isFalse();
    pages.map(range, 0, 4);
    pages.unmap(range, 0, 4);
  }

  private static void reuse(Pages pages) {
    long count = Math.max(Math.ceilDiv(32 * MIB, pages.size), pages.onDevice() / 64);
    long rounds = pages.onDevice() / count + 2;
    Region range = pages.reserve(count * rounds);
    for (long round = 0; round < rounds; round++) {
      pages.map(range, round * count, count);
      pages.unmap(range, round * count, count);
    }
  }

  private static void neighbours(Pages pages) {
    int page = Math.toIntExact(pages.size);
    Region range = pages.reserve(5);
    pages.map(range, 1, 2);
    pages.map(range, 3, 2);
    byte[] model = pattern(1, 4L * page);
    pages.rig.write(range, page, model);
    // The hole takes a part of each of the two mappings.
    pages.unmap(range, 2, 2);
    pages.rig.assertHolds(range, page, Arrays.copyOf(model, page));
    pages.map(range, 0, 1);
    pages.map(range, 2, 2);
    pages.rig.memory.fill(range, 2L * page, 2L * page, (byte) 3);
    Arrays.fill(model, page, 3 * page, (byte) 3);
    pages.rig.assertHolds(range, page, model);
    pages.unmap(range, 0, 5);
  }

  private static void threads(Pages pages) throws Exception {
    Region range = pages.reserve(4);
    DeviceRig.onThreads(
        4,
        thread -> {
          for (int round = 0; round < 5; round++) {
            byte[] bytes = pattern(thread * 10L + round, 512);
            pages.map(range, thread, 1);
            pages.rig.write(range, thread * pages.size, bytes);
            Thread.sleep(0, 1);
            pages.rig.assertHolds(range, thread * pages.size, bytes);
            pages.unmap(range, thread, 1);
          }
        });
  }

  /** A device's virtual memory, counted in pages. */
  private static final class Pages {
    final DeviceRig rig;
    final VirtualMemory memory;
    final long size;

    Pages(DeviceRig rig) {
      this.rig = rig;
      this.memory = rig.capability(VirtualMemory.class);
      this.size = memory.pageSize();
    }

    long onDevice() {
      return rig.memory.totalBytes() / size;
    }

    Region reserve(long count) {
      Region range = granted(memory.reserve(count * size), count * size);
      rig.atEnd(() -> memory.release(range));
      return range;
    }

    void map(Region range, long first, long count) {
      assertThat(memory.map(range, first * size, count * size))
          .as("whether %d pages were mapped", count)
          .isTrue();
    }

    void unmap(Region range, long first, long count) {
      memory.unmap(range, first * size, count * size);
    }
  }
}
