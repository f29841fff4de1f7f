package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.OutOfDeviceMemoryException.Reason;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.admin.ManagerSpec;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpillTest extends Rig {
  @TempDir Path directory;

  private Pool spilling(String device, String hostLimit) {
    return memory.createPool(
        on(device)
            .maxReserved(4 * MIB)
            .option("spill", "true")
            .option("spill-host-limit", hostLimit)
            .option("spill-directory", directory.toString()));
  }

  @ParameterizedTest
  @CsvSource({"gpu:0,unlimited,0", "gpu:0,5MiB,7", "host:0,unlimited,12"})
  void fourTimesTheCapGoesToTheHostAndThenToAFile(String device, String hostLimit, long mibInFile) {
    Pool pool = spilling(device, hostLimit);
    List<Buffer> buffers = patternedBuffers(pool, 16, MIB);

    assertThat(pool.stats().spilledBytes()).isEqualTo(12 * MIB);
    assertThat(pool.stats().spillWrittenBytes()).isEqualTo(mibInFile * MIB);
    assertPatterns(buffers);
    buffers.forEach(Rig::addressOf);
    assertPatterns(buffers);
    assertThat(pool.stats().peakReservedBytes()).isEqualTo(4 * MIB);
    pool.clear();
    assertThat(pool.stats().spilledBytes()).isZero();
  }

  @Test
  void theHostBudgetBoundsSpillingToMemory() {
    reopen(ManagerSpec.empty().hostBudget(2 * MIB));
    Pool pool = spilling("gpu:0", "unlimited");
    patternedBuffers(pool, 7, MIB);
    assertThat(pool.stats().spillWrittenBytes()).isEqualTo(MIB);
  }

  @Test
  void theBufferUsedLongestAgoGoesFirst() {
    Pool pool = spilling("gpu:0", "unlimited");
    List<Buffer> buffers = patternedBuffers(pool, 4, MIB);
    addressOf(buffers.getFirst());

    pool.allocate(MIB);

    assertThat(buffers)
        .map(buffer -> buffer.info().isSpilled())
        .containsExactly(false, true, false, false);
  }

  @Test
  void onlyWhatChangedIsWrittenAgain() {
    Pool pool = spilling("host:0", "0");
    Buffer buffer = patterned(pool, MIB, 1);
    admin.spill("tensors", MIB);
    addressOf(buffer);
    admin.spill("tensors", MIB);
    assertThat(pool.stats().spillWrittenBytes()).isEqualTo(MIB);

    try (Pin pin = buffer.pin()) {
      pin.segment().set(ValueLayout.JAVA_LONG, 8, 42);
    }
    admin.spill("tensors", MIB);

    assertThat(pool.stats().spillWrittenBytes()).isBetween(MIB + 8L, 2L * MIB - 1);
    assertThat(contents(buffer)[8]).isEqualTo((byte) 42);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "unlimited"})
  void aSpilledBufferTakesWritesFillsAndCopies(String hostLimit) {
    Pool pool = spilling("gpu:0", hostLimit);
    List<Buffer> buffers = patternedBuffers(pool, 3, MIB);
    admin.spill("tensors", Long.MAX_VALUE);

    buffers.get(0).write(0, MemorySegment.ofArray(pattern(MIB, 9)));
    buffers.get(0).copyTo(buffers.get(1));
    buffers.get(2).fill((byte) 3);

    assertThat(pool.stats().spilledBytes()).isEqualTo(3 * MIB);
    buffers.forEach(Rig::addressOf);
    assertPattern(buffers.get(1), 9);
    assertThat(contents(buffers.get(2))).containsOnly(3);
  }

  @Test
  void anInterruptedThreadSpillsAndRestoresWithoutLoss() {
    Pool pool = spilling("host:0", "0");
    Thread.currentThread().interrupt();
    List<Buffer> buffers = patternedBuffers(pool, 8, MIB);
    buffers.forEach(Rig::addressOf);

    assertThat(Thread.interrupted()).isTrue();
    assertPatterns(buffers);
  }

  @Test
  void aSpillDirectoryThatHasGoneIsNamedAndNothingIsLost() throws IOException {
    Pool pool = spilling("host:0", "0");
    List<Buffer> buffers = patternedBuffers(pool, 4, MIB);
    Files.delete(directory);

    assertThatThrownBy(() -> pool.allocate(MIB))
        .isInstanceOf(BerthException.class)
        .hasMessageContainingAll(directory.toString(), "spill-directory");
    assertPatterns(buffers);
    assertThat(pool.stats().liveBytes()).isEqualTo(4 * MIB);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theSpillFileIsPrivateNamelessAndEndsWithItsLastBuffer() throws IOException {
    Pool pool = spilling("host:0", "0");
    patternedBuffers(pool, 5, MIB);

    assertThat(directory).isEmptyDirectory();
    assertThat(openSpillFiles()).hasSize(1);
    assertThat(Files.getPosixFilePermissions(openSpillFiles().getFirst()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    pool.clear();
    assertThat(openSpillFiles()).isEmpty();
  }

  @Test
  void aSetThatCannotFitIsNotPinnedAtAll() {
    Pool pool = spilling("gpu:0", "unlimited");
    List<Buffer> buffers = patternedBuffers(pool, 5, MIB);

    var refusal = refusalOf(() -> pool.pinAll(buffers.toArray(Buffer[]::new)));

    assertThat(refusal.reason()).isEqualTo(Reason.FULL);
    assertThat(refusal.requestedBytes()).isEqualTo(5 * MIB);
    assertThat(buffers).map(buffer -> buffer.info().pins()).containsOnly(0);
  }

  @Test
  void threadsThatEachNeedMostOfThePoolAllGetTheirTurns() {
    Pool pool = spilling("gpu:0", "unlimited");
    List<Buffer> buffers = patternedBuffers(pool, 6, MIB);
    Function<Integer, CompletableFuture<Integer>> worker =
        first ->
            onAnotherThread(
                () -> {
                  Buffer[] own = buffers.subList(first, first + 3).toArray(Buffer[]::new);
                  int turns = 0;
                  while (turns < 20) {
                    turns += refusalOf(() -> pool.pinAll(own).close()) == null ? 1 : 0;
                  }
                  return turns;
                });

    assertThat(List.of(worker.apply(0), worker.apply(3)))
        .map(CompletableFuture::join)
        .containsOnly(20);
    assertPatterns(buffers);
  }

  private List<Path> openSpillFiles() throws IOException {
    List<Path> found = new ArrayList<>();
    try (var descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors) {
        if (leadsIntoTheDirectory(descriptor)) {
          found.add(descriptor);
        }
      }
    }
    return found;
  }

  private boolean leadsIntoTheDirectory(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).startsWith(directory);
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }
}
