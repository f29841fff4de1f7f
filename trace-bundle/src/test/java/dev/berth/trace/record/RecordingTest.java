package dev.berth.trace.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.Admin;
import dev.berth.trace.Inputs;
import dev.berth.trace.event.Trace;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.format.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  @TempDir Path folder;

  private final MemoryManager memory = MemoryManager.open();
  private final Pool pool = memory.createPool(PoolSpec.named("p").limit(1 << 30));
  private final Recordings recordings = new Recordings(Admin.of(memory));

  @AfterEach
  void close() {
    recordings.close();
    pool.clear();
    memory.close();
  }

  private Path log() {
    return folder.resolve("log.csv");
  }

  private Workload recorded() {
    return Workload.read(InputFile.open(log()), OptionalInt.empty());
  }

  @Test
  void theLogHasTheLiveBuffersAndThenEachAllocationFreeAndFailureOfThatPool() throws IOException {
    Buffer early = pool.allocate(100);
    Recording recording = recordings.start("p", log());
    try (Buffer shared = pool.allocate(20);
        Buffer _ = shared.slice(0, 4);
        Buffer _ = memory.createPool(PoolSpec.named("other")).allocate(7)) {
      early.release();
      assertThatThrownBy(() -> pool.allocate(1L << 31))
          .isInstanceOf(OutOfDeviceMemoryException.class);
    }
    assertThat(log()).doesNotExist();
    recordings.stop(recording);
    pool.allocate(9).release();

    assertThat(Inputs.events(recorded().trace())).isEqualTo("+100 +20 -100 -20");
    List<String> lines = Files.readAllLines(log());
    assertThat(lines.getFirst()).isEqualTo("Thread,Time,Action,Pointer,Size,Stream");
    assertThat(lines.get(4)).endsWith(",allocate failure,0x0,2147483648,0x0");
    assertThat(lines.subList(1, lines.size()))
        .allMatch(
            line ->
                line.matches("\\d+,\\d\\d:\\d\\d:\\d\\d\\.\\d{6},[a-z ]+,0x\\p{XDigit}+,\\d+,0x0"));
    assertThat(recording.events()).isEqualTo(5);
  }

  @Test
  void aRecordedRunReplaysToTheSameLivePeak() {
    recordings.start("p", log());
    churn(1, 20_000);
    recordings.close();
    assertThat(recorded().trace().peak().liveBytes()).isEqualTo(pool.stats().peakLiveBytes());
    assertThat(recorded().warnings()).isEmpty();
  }

  @Test
  void aRecordingThatStartsUnderLoadHasEachBufferOnce() throws InterruptedException {
    var underWay = new CountDownLatch(3);
    var started = new AtomicBoolean();
    List<Thread> threads = new ArrayList<>();
    for (int seed = 0; seed < 3; seed++) {
      int own = seed;
      Runnable load =
          () -> {
            do {
              churn(own, 500);
              underWay.countDown();
            } while (!started.get());
            churn(own, 500);
          };
      threads.add(Thread.ofPlatform().start(load));
    }
    underWay.await();
    recordings.start("p", log());
    started.set(true);
    for (Thread thread : threads) {
      thread.join();
    }
    recordings.close();
    Trace trace = recorded().trace();
    assertThat(trace.buffers()).isGreaterThanOrEqualTo(1500);
    assertThat(trace.events()).isEqualTo(2 * trace.buffers());
  }

  @Test
  void anInterruptedThreadDoesNotSpoilTheLog() {
    recordings.start("p", log());
    Thread.currentThread().interrupt();
    churn(2, 5000);
    assertThat(Thread.interrupted()).isTrue();
    recordings.close();
    assertThat(recorded().trace().events()).isEqualTo(10_000);
  }

  @Test
  void aPoolOrAFileIsInOneRecordingAtMost() {
    recordings.start("p", log());
    assertThatThrownBy(() -> recordings.start("p", folder.resolve("b")))
        .hasMessageContaining("already");
    assertThatThrownBy(() -> recordings.start("q", log())).hasMessageContaining("already");
  }

  private void churn(long seed, int allocations) {
    var random = new SplittableRandom(seed);
    Buffer[] live = new Buffer[32];
    for (int i = 0; i < allocations; i++) {
      int slot = i < live.length ? i : random.nextInt(live.length);
      if (live[slot] != null) {
        live[slot].release();
      }
      live[slot] = pool.allocate(1 + random.nextInt(100_000));
    }
    Arrays.stream(live).forEach(Buffer::release);
  }
}
