package dev.berth.planned;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;

/** A plan and a real CPU pool, which must be empty again once the plan is closed. */
abstract class PlanFixture {
  final MemoryManager memory = MemoryManager.open();
  final Pool pool = memory.createPool(PoolSpec.named("plan"));
  final MemoryPlan plan = new MemoryPlan();

  @AfterEach
  void closingThePlanGivesEverythingBack() {
    try (memory) {
      plan.close();
      assertThat(memory.pools()).allSatisfy(each -> assertThat(each.stats().liveBytes()).isZero());
    }
  }

  void planAndAllocate() {
    plan.plan();
    plan.allocate(pool);
  }

  static byte[] noise(long seed, long size) {
    byte[] bytes = new byte[Math.toIntExact(size)];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  static byte[] read(Buffer buffer) {
    byte[] bytes = new byte[Math.toIntExact(buffer.size())];
    buffer.read(0, MemorySegment.ofArray(bytes));
    return bytes;
  }

  static void write(Buffer buffer, byte[] bytes) {
    buffer.write(0, MemorySegment.ofArray(bytes));
  }
}
