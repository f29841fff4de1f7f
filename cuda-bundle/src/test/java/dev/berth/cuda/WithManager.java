package dev.berth.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** The base of tests that use a real manager over two stand-in GPUs of 64 MiB. */
@ExtendWith(StandIn.class)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class WithManager {
  MemoryManager memory;

  @BeforeEach
  void openManager() {
    StandIn.set("capacity", StandIn.get("used 0") + 64 * Gpus.MIB);
    memory = MemoryManager.open();
  }

  @AfterEach
  void closeManager() {
    if (memory != null) {
      memory.close();
    }
  }

  Pool pool(String... devices) {
    return memory.createPool(PoolSpec.named("pool" + memory.pools().size()).on(devices));
  }

  static Buffer filled(Pool pool, long seed, int size) {
    Buffer buffer = pool.allocate(size);
    buffer.write(0, Gpus.pattern(seed, size));
    return buffer;
  }

  static void assertFilled(Buffer buffer, long seed) {
    MemorySegment actual = Arena.ofAuto().allocate(buffer.size());
    buffer.read(0, actual);
    assertThat(actual.mismatch(Gpus.pattern(seed, (int) buffer.size())))
        .as("the first wrong byte")
        .isEqualTo(-1);
  }
}
