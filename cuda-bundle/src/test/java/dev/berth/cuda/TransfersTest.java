package dev.berth.cuda;

import static dev.berth.cuda.Gpus.MIB;
import static dev.berth.cuda.Gpus.holds;
import static dev.berth.cuda.Gpus.pattern;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.HostAccess;
import dev.berth.spi.PeerCopy;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import dev.berth.spi.VirtualMemory;
import java.lang.foreign.MemorySegment;
import jcuda.driver.CUresult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(StandIn.class)
class TransfersTest {
  private final Gpus gpus = new Gpus();
  private DeviceAllocator memory;
  private Region region;

  @BeforeEach
  void open() {
    memory = gpus.open("cuda:0");
    region = memory.allocate(16 * MIB, 256);
  }

  @AfterEach
  void close() {
    memory.free(region);
    memory.close();
    assertThat(gpus.freeBytes()).isEqualTo(gpus.totalBytes());
  }

  private boolean copyToPeer(DeviceAllocator target, Region to, long offset, long length) {
    return memory
        .capability(PeerCopy.class)
        .orElseThrow()
        .copyToPeer(region, 0, target, to, offset, length);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4 * MIB, 4 * MIB + 1, 8 * MIB, 13 * MIB + 5})
  void pageableMemoryIsStagedThroughPageLockedMemory(int size) {
    MemorySegment bytes = pattern(size, size);

    memory.write(region, 3, bytes);

    assertThat(holds(memory, region, 3, bytes)).isTrue();
    assertThat(StandIn.get("pageable copies")).isZero();
    assertThat(gpus.totalBytes() - gpus.freeBytes()).isEqualTo(8 * MIB);
  }

  @Test
  void pageLockedMemoryNeedsNoStaging() {
    try (DeviceAllocator host = gpus.open("cuda-host:0")) {
      Region locked = host.allocate(9 * MIB, 256);
      MemorySegment view = host.capability(HostAccess.class).orElseThrow().view(locked, 0, 9 * MIB);
      view.copyFrom(pattern(1, 9 * MIB));

      memory.write(region, 0, view);

      assertThat(StandIn.get("cuMemcpyHtoDAsync")).isOne();
      assertThat(holds(memory, region, 0, view)).isTrue();
      host.free(locked);
    }
  }

  @Test
  void transfersGoOnWhenTheHostHasNoMemoryToStageIn() {
    MemorySegment bytes = pattern(2, 5 * MIB);
    gpus.tryTake(gpus.totalBytes());

    memory.write(region, 0, bytes);

    assertThat(holds(memory, region, 0, bytes)).isTrue();
    gpus.giveBack(gpus.totalBytes());
  }

  @Test
  void pageLockedRegionsCanPassTwoGibibytes() {
    try (DeviceAllocator host = gpus.open("cuda-host:0")) {
      Region large = host.allocate(3L << 30, 256);
      MemorySegment bytes = pattern(3, 100);

      host.write(large, large.size() - 100, bytes);

      assertThat(holds(host, large, large.size() - 100, bytes)).isTrue();
      host.free(large);
    }
  }

  @Test
  void peersCopyIntoMappedPagesEvenAfterTheyAreMappedAnew() {
    MemorySegment bytes = pattern(4, 3 * MIB);
    memory.write(region, 0, bytes);
    try (DeviceAllocator peer = gpus.open("cuda:1")) {
      VirtualMemory pages = peer.capability(VirtualMemory.class).orElseThrow();
      Region range = pages.reserve(8 * MIB);
      for (int round = 0; round < 2; round++) {
        pages.map(range, 0, 6 * MIB);

        assertThat(copyToPeer(peer, range, MIB + 1, 3 * MIB)).isTrue();
        long grants = StandIn.get("cuMemSetAccess");
        assertThat(copyToPeer(peer, range, MIB + 1, 3 * MIB)).isTrue();

        assertThat(StandIn.get("cuMemSetAccess")).isEqualTo(grants);
        assertThat(holds(peer, range, MIB + 1, bytes)).isTrue();
        pages.unmap(range, 0, 6 * MIB);
      }
      pages.release(range);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void peersWithoutAccessLeaveTheCopyToTheHost(boolean tooManyPeers) {
    StandIn.set("peers", tooManyPeers ? 1 : 0);
    StandIn.fail("cuCtxEnablePeerAccess", 1, 711);
    try (DeviceAllocator peer = gpus.open("cuda:1")) {
      Region to = peer.allocate(MIB, 256);

      assertThat(copyToPeer(peer, to, 0, MIB)).isFalse();
      peer.free(to);
    }
  }

  @Test
  void aPeerThatCannotBeGrantedPagesLeavesTheCopyToTheHost() {
    try (DeviceAllocator peer = gpus.open("cuda:1")) {
      VirtualMemory pages = peer.capability(VirtualMemory.class).orElseThrow();
      Region range = pages.reserve(2 * MIB);
      pages.map(range, 0, 2 * MIB);
      StandIn.fail("cuMemSetAccess", 1, CUresult.CUDA_ERROR_INVALID_DEVICE);

      assertThat(copyToPeer(peer, range, 0, MIB)).isFalse();

      pages.unmap(range, 0, 2 * MIB);
      pages.release(range);
    }
  }

  @Test
  void aCopyToAPeerComesAfterTheWorkOnItsDefaultStream() {
    MemorySegment bytes = pattern(6, 100);
    memory.write(region, 0, bytes);
    try (DeviceAllocator peer = gpus.open("cuda:1")) {
      Region to = peer.allocate(200, 256);
      copyToPeer(peer, to, 0, 100);
      peer.capability(Streams.class).orElseThrow().copy(0, to, 100, to, 0, 100);

      assertThat(copyToPeer(peer, to, 0, 100)).isTrue();

      peer.synchronize();
      assertThat(holds(peer, to, 0, bytes)).isTrue();
      peer.free(to);
    }
  }

  @Test
  void theNextGenerationOfAGpuGetsItsBytesWithoutTheHost() {
    MemorySegment bytes = pattern(5, MIB);
    memory.write(region, 0, bytes);
    try (DeviceAllocator successor = new Gpus().open("cuda:0")) {
      Region to = successor.allocate(MIB, 256);

      assertThat(copyToPeer(successor, to, 0, MIB)).isTrue();

      assertThat(StandIn.get("cuMemcpyDtoHAsync")).isZero();
      assertThat(holds(successor, to, 0, bytes)).isTrue();
      successor.free(to);
    }
  }
}
