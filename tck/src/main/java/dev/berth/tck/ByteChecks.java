package dev.berth.tck;

import static dev.berth.tck.DeviceCheck.always;
import static dev.berth.tck.DeviceCheck.given;
import static dev.berth.tck.DeviceRig.MIB;
import static dev.berth.tck.DeviceRig.assertBytes;
import static dev.berth.tck.DeviceRig.granted;
import static dev.berth.tck.DeviceRig.pattern;

import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.PeerCopy;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Reads, writes, fills and copies, each against an array that models the region. */
final class ByteChecks {
  static final List<DeviceCheck> ALL =
      Stream.of(
              always("a write changes exactly its range", ByteChecks::writes),
              always("a read gives exactly its range", ByteChecks::reads),
              always("a fill changes exactly its range", ByteChecks::fills),
              always("a copy changes exactly its range", ByteChecks::copies),
              always("large transfers are complete", ByteChecks::large),
              always("allocators of one device are independent", ByteChecks::twoAllocators),
              always("any threads can call it at once", ByteChecks::threads),
              given(PeerCopy.class, "a peer copy does all or nothing", ByteChecks::peerCopy))
          .map(DeviceCheck::onRealBytes)
          .toList();

  private static final int SIZE = 20_000;
  private static final List<Range> RANGES =
      List.of(
          new Range(0, 1),
          new Range(1, 3),
          new Range(61, 4099),
          new Range(4096, 4096),
          new Range(SIZE - 5, 5),
          new Range(0, SIZE));

  private ByteChecks() {}

  private static void writes(DeviceRig rig) {
    byte[] model = pattern(0, SIZE);
    Region region = rig.regionOf(model);
    for (Range range : RANGES) {
      byte[] bytes = pattern(range.end(), range.length);
      rig.write(region, range.offset, bytes);
      System.arraycopy(bytes, 0, model, range.offset, range.length);
      rig.assertHolds(region, 0, model);
    }
  }

  private static void reads(DeviceRig rig) {
    byte[] model = pattern(0, SIZE);
    Region region = rig.regionOf(model);
    for (Range range : RANGES) {
      byte[] expected = pattern(1, range.length + 67);
      MemorySegment padded = rig.host(expected);
      rig.memory.read(region, range.offset, padded.asSlice(3, range.length));
      System.arraycopy(model, range.offset, expected, 3, range.length);
      assertBytes(padded, expected);
    }
  }

  private static void fills(DeviceRig rig) {
    for (byte value : new byte[] {0, 0x5A, (byte) 0xA5}) {
      byte[] model = pattern(value, SIZE);
      Region region = rig.regionOf(model);
      for (Range range : RANGES) {
        rig.memory.fill(region, range.offset, range.length, value);
        Arrays.fill(model, range.offset, range.end(), value);
        rig.assertHolds(region, 0, model);
      }
    }
  }

  private static void copies(DeviceRig rig) {
    byte[] source = pattern(1, SIZE);
    byte[] model = pattern(2, 2 * SIZE + 9);
    Region from = rig.regionOf(source);
    Region to = rig.regionOf(model);
    for (Range range : RANGES) {
      int low = range.offset + 2;
      int high = range.offset + SIZE + 9;
      rig.memory.copy(from, range.offset, to, low, range.length);
      System.arraycopy(source, range.offset, model, low, range.length);
      rig.memory.copy(to, low, to, high, range.length);
      System.arraycopy(model, low, model, high, range.length);
      rig.assertHolds(to, 0, model);
    }
    rig.assertHolds(from, 0, source);
  }

  private static void large(DeviceRig rig) {
    byte[] model = pattern(3, 17 * MIB + 3);
    Region to = rig.region(model.length);
    rig.memory.copy(rig.regionOf(model), 0, to, 0, model.length);
    rig.assertHolds(to, 0, model);
    rig.memory.fill(to, 1, model.length - 2, (byte) 7);
    Arrays.fill(model, 1, model.length - 1, (byte) 7);
    rig.assertHolds(to, 0, model);
  }

  private static void twoAllocators(DeviceRig rig) {
    Region kept = rig.regionOf(pattern(1, SIZE));
    try (DeviceRig second = new DeviceRig(rig.device)) {
      second.assertHolds(second.regionOf(pattern(2, SIZE)), 0, pattern(2, SIZE));
    }
    rig.assertHolds(kept, 0, pattern(1, SIZE));
    rig.assertHolds(rig.regionOf(pattern(3, SIZE)), 0, pattern(3, SIZE));
  }

  private static void threads(DeviceRig rig) throws Exception {
    DeviceAllocator memory = rig.memory;
    int threads = 8;
    Region shared = rig.region((long) threads * SIZE);
    DeviceRig.onThreads(
        threads,
        thread -> {
          for (int round = 0; round < 25; round++) {
            byte[] bytes = pattern(thread * 100L + round, SIZE);
            Region own = granted(memory.allocate(SIZE, memory.alignment()), SIZE);
            try {
              rig.write(own, 0, bytes);
              // A virtual thread may wake on another carrier, which has no driver context bound.
              Thread.sleep(0, 1);
              memory.copy(own, 0, shared, (long) thread * SIZE, SIZE);
              memory.fill(own, 0, SIZE, (byte) 0);
              memory.synchronize();
              rig.assertHolds(shared, (long) thread * SIZE, bytes);
            } finally {
              memory.free(own);
            }
          }
        });
  }

  private static void peerCopy(DeviceRig rig) {
    byte[] source = pattern(1, SIZE);
    byte[] model = pattern(2, SIZE);
    Region from = rig.regionOf(source);
    try (DeviceRig peer = new DeviceRig(rig.device)) {
      Region to = peer.regionOf(model);
      if (rig.capability(PeerCopy.class).copyToPeer(from, 5, peer.memory, to, 11, 9000)) {
        System.arraycopy(source, 5, model, 11, 9000);
      }
      peer.assertHolds(to, 0, model);
    }
  }

  private record Range(int offset, int length) {
    int end() {
      return offset + length;
    }
  }
}
