package dev.berth.stress.fault;

import static dev.berth.stress.fault.Rig.CAP;
import static dev.berth.stress.fault.Rig.KIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.Request;
import dev.berth.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A scenario that uses every operation, with as few device calls as will do. */
final class Tour {
  private final Rig rig;
  private final Pool pool;

  Tour(Rig rig) {
    this.rig = rig;
    this.pool = rig.pool;
  }

  void run() {
    defragmentToFit();
    Buffer small = rig.keep(() -> pool.allocate(100));
    Buffer large = rig.keep(() -> pool.allocate(Request.of(40 * KIB).alignedTo(4 * KIB).zeroed()));
    List<Buffer> group = rig.keepAll(() -> pool.allocateContiguous(300, 0, 2 * KIB));
    rig.release(group.get(1));
    changeBytes(small, large);
    pin(small, group.getLast());
    useAccounts(small);
    try (Stream stream = rig.get(() -> rig.memory.createStream("gpu:0"))) {
      queueWork(stream, small, large);
      swap(stream, large);
      rig.run(stream::close);
    }
    move(small, large);
    spillToFit();
    clearUnderAPin(small);
  }

  private void defragmentToFit() {
    List<Buffer> quarters = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      quarters.add(rig.keep(() -> pool.allocate(CAP / 4)));
    }
    rig.release(quarters.get(0));
    rig.release(quarters.get(2));
    Buffer half = rig.keep(() -> pool.allocate(CAP / 2));
    rig.verify();
    List.of(quarters.get(1), quarters.get(3), half).forEach(rig::release);
    pool.trim();
  }

  private void changeBytes(Buffer small, Buffer large) {
    try (Buffer slice = large.slice(KIB, KIB)) {
      rig.run(() -> slice.fill((byte) 1));
      rig.expected(large).asSlice(KIB, KIB).fill((byte) 1);
    }
    rig.run(() -> small.copyTo(large));
    rig.expected(large).copyFrom(rig.expected(small));
    rig.run(() -> small.copyTo(0, small, 10, 90));
    MemorySegment.copy(rig.expected(small), 0, rig.expected(small), 10, 90);
  }

  private void pin(Buffer first, Buffer second) {
    rig.run(
        () -> {
          try (Pin pin = first.pin()) {
            pin.segment().asSlice(50).fill((byte) 2);
            rig.expected(first).asSlice(50).fill((byte) 2);
          }
        });
    rig.run(() -> pool.pinAll(first, second).close());
    rig.run(
        () -> {
          try (Arena arena = pool.newArena()) {
            assertThat(arena.allocate(64).mismatch(MemorySegment.ofArray(new byte[64])))
                .isNegative();
          }
        });
  }

  private void useAccounts(Buffer buffer) {
    try (Allocator child = pool.child("child", KIB)) {
      buffer.transferTo(child);
      rig.keep(() -> child.allocate(200)).transferTo(pool);
      buffer.transferTo(pool);
    }
  }

  /** Sends bytes through a staging buffer and a scratch one, each released with work queued. */
  private void queueWork(Stream stream, Buffer from, Buffer to) {
    Pool hostPool = rig.memory.createPool(rig.spec("staging").on("host:0"));
    Buffer staging = rig.keep(() -> hostPool.allocate(from.size()));
    Buffer scratch = rig.keep(() -> pool.allocate(from.size()));
    queueCopy(stream, from, staging);
    queueCopy(stream, staging, scratch);
    queueCopy(stream, scratch, to);
    rig.release(staging);
    rig.release(scratch);
    rig.keep(() -> hostPool.allocate(from.size()));
    rig.keep(() -> pool.allocate(Request.of(from.size()).on(stream)));
  }

  private void queueCopy(Stream stream, Buffer from, Buffer to) {
    rig.run(() -> from.copyTo(0, to, 0, from.size(), stream));
    rig.expected(to).copyFrom(rig.expected(from));
  }

  private void swap(Stream stream, Buffer busy) {
    try (Pin pin = rig.get(() -> busy.pin(stream))) {
      rig.gpu.launchFill(stream.nativeHandle(), pin.address() + 4 * KIB, KIB, (byte) 3);
      rig.expected(busy).asSlice(4 * KIB, KIB).fill((byte) 3);
    }
    rig.swapGpu();
    rig.run(() -> rig.release(rig.keep(() -> pool.allocate(KIB))));
    rig.awaitSwap();
    rig.verify();
  }

  private void move(Buffer small, Buffer large) {
    rig.run(pool::defragment);
    rig.run(() -> rig.admin.spill(pool.name(), Long.MAX_VALUE));
    rig.run(() -> pool.pinAll(small, large).close());
    rig.run(() -> pool.moveTo("host:0"));
    rig.run(() -> pool.moveTo("gpu:0"));
  }

  private void spillToFit() {
    Pool spilling =
        rig.memory.createPool(
            rig.spec("spilling")
                .on("gpu:0")
                .option("spill", "true")
                .option("spill-host-limit", "0"));
    Buffer first = rig.keep(() -> spilling.allocate(CAP * 3 / 4));
    rig.keep(() -> spilling.allocate(CAP * 3 / 4));
    assertThat(first.info().isSpilled()).isTrue();
    rig.run(() -> first.pin().close());
  }

  private void clearUnderAPin(Buffer buffer) {
    rig.verify();
    MemorySegment expected = rig.expected(buffer);
    Pin pin = rig.get(buffer::pin);
    MemorySegment pinned = rig.get(pin::segment);
    rig.clear();
    assertThat(pinned.mismatch(expected)).isNegative();
    rig.run(pin::close);
  }
}
