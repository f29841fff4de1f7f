package dev.berth.planned;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.planner.GreedyPlanner;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class StreamingTest extends PlanFixture {
  @TempDir Path folder;

  @Test
  void aFileOfEightTimesThePoolsCapStreamsThroughPassAfterPass() throws IOException {
    Pool small = memory.createPool(PoolSpec.named("small").maxReserved(4 << 20));
    int size = (1 << 20) + 1;
    Path file = layers(32, size);
    assertThat(Files.size(file)).isGreaterThan(8 * small.stats().maxReserved());
    plan.lookAhead(2).plan();
    plan.allocate(small);

    for (int step = 0; step < 64; step++) {
      plan.step(step % 32);
      assertThat(Arrays.mismatch(read(plan.slice(step % 32 + 1)), noise(step % 32, size)))
          .isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void onlyTheCurrentStepAndTheLookAheadTakeRoom(int lookAhead) throws IOException {
    layers(10, 100);
    plan.lookAhead(lookAhead).plan();

    assertThat(plan.size()).isEqualTo(100L * (lookAhead + 1));
  }

  @Test
  void theLookAheadIsLoadedWhileTheCallerDoesOtherThings() throws IOException {
    layers(5, 64);
    plan.lookAhead(2);
    planAndAllocate();

    plan.step(0);

    while (!blockHolds(noise(2, 64))) {
      assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
    }
    assertThat(blockHolds(noise(1, 64))).isTrue();
    assertThat(blockHolds(noise(3, 64))).isFalse();
  }

  @Test
  void aStreamedSliceExistsOnlyInItsStepsSoItNeverShowsAnothersBytes() throws IOException {
    layers(3, 64);
    planAndAllocate();
    assertThatIllegalStateException()
        .isThrownBy(() -> plan.slice(1))
        .withMessageContaining("step(0)");
    plan.step(0);
    Buffer first = plan.slice(1);
    assertThat(plan.slices()).containsOnlyKeys(1);
    assertThat(plan.offset(1)).isEmpty();

    plan.step(1);

    assertThatIllegalStateException().isThrownBy(() -> read(first));
    assertThat(plan.slices()).containsOnlyKeys(2);
  }

  @Test
  void activationsWaitInTheSwapFileForTheBackwardPass() {
    int layers = 8;
    int size = 300_000;
    for (int layer = 0; layer < layers; layer++) {
      int backward = 2 * layers - 1 - layer;
      plan.request(PlanRequest.of(size, layer, backward + 1).usedAt(layer, backward).swapped());
    }
    planAndAllocate();
    assertThat(plan.size()).isLessThanOrEqualTo(3L * size);

    for (int layer = 0; layer < layers; layer++) {
      plan.step(layer);
      write(plan.slice(layer + 1), noise(layer, size));
    }
    for (int layer = layers - 1; layer >= 0; layer--) {
      plan.step(2 * layers - 1 - layer);
      assertThat(Arrays.mismatch(read(plan.slice(layer + 1)), noise(layer, size))).isEqualTo(-1);
    }
  }

  /**
   * Random requests of every kind and steps in any order, against a map of what each should hold.
   */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 5})
  void noByteIsLostInAnyOrderOfSteps(int lookAhead) throws IOException {
    byte[] weights = noise(7, 4000);
    Path file = Files.write(folder.resolve("weights"), weights);
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      Map<Integer, PlanRequest> requests = new HashMap<>();
      Map<Integer, byte[]> expected = new HashMap<>();
      plan.clear();
      for (int i = 0; i < 12; i++) {
        PlanRequest request = randomRequest(random, file);
        int token = plan.request(request);
        requests.put(token, request);
        int from = (int) request.fileOffset;
        if (request.file != null) {
          expected.put(token, Arrays.copyOfRange(weights, from, from + (int) request.size));
        } else if (request.isSwapped && request.lifespan == Lifespan.MODEL) {
          expected.put(token, new byte[(int) request.size]);
        }
      }
      plan.lookAhead(lookAhead).plan(new GreedyPlanner());
      plan.allocate(pool);
      for (int turn = 0, step = -1; turn < 80; turn++) {
        int next = random.nextInt(5) == 0 ? random.nextInt(20) : (step + 1) % 20;
        if (next < step) {
          expected.keySet().removeIf(token -> requests.get(token).lifespan != Lifespan.MODEL);
        }
        step = next;
        runStep(step, requests, expected, random);
      }
    }
    assertThat(file).hasBinaryContent(weights);
  }

  private static PlanRequest randomRequest(Random random, Path file) {
    int[] steps = random.ints(1 + random.nextInt(4), 0, 20).sorted().toArray();
    PlanRequest request =
        PlanRequest.of(1 + random.nextInt(999), steps[0], steps[steps.length - 1] + 1)
            .usedAt(steps);
    return switch (random.nextInt(6)) {
      case 0 -> request;
      case 1 -> request.lifespan(Lifespan.MODEL);
      case 2 -> request.swapped();
      case 3 -> request.swapped().lifespan(Lifespan.MODEL);
      case 4 -> request.backedBy(file, random.nextInt(3000));
      default -> request.backedBy(file, random.nextInt(3000)).swapped();
    };
  }

  private void runStep(
      int step, Map<Integer, PlanRequest> requests, Map<Integer, byte[]> expected, Random random) {
    plan.step(step);
    requests.forEach(
        (token, request) -> {
          if (request.steps.contains(step)) {
            if (expected.containsKey(token)) {
              assertThat(read(plan.slice(token)))
                  .as("token %d at step %d", token, step)
                  .isEqualTo(expected.get(token));
            }
            if (request.file == null || request.isSwapped) {
              expected.put(token, noise(random.nextLong(), request.size));
              write(plan.slice(token), expected.get(token));
            }
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void anInterruptBreaksNeitherFileAndStaysSet(int lookAhead) throws IOException {
    layers(8, 64);
    int state = plan.lookAhead(lookAhead).request(PlanRequest.of(64, 0, 8).usedAt(0, 7).swapped());
    planAndAllocate();
    plan.step(0);
    write(plan.slice(state), noise(99, 64));

    for (int step = 1; step < 8; step++) {
      Thread.currentThread().interrupt();
      plan.step(step);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(read(plan.slice(step + 1))).isEqualTo(noise(step, 64));
    }
    assertThat(read(plan.slice(state))).isEqualTo(noise(99, 64));
  }

  @Test
  void aConfinedPoolStreamsWithoutLookAhead() throws IOException {
    layers(2, 64);
    plan.lookAhead(0).plan();
    plan.allocate(memory.createPool(PoolSpec.named("confined").option("confined", "true")));

    plan.step(1);

    assertThat(read(plan.slice(2))).isEqualTo(noise(1, 64));
  }

  @Test
  void releasingAStreamedTokenLeavesItsRoomToALateRequest() throws IOException {
    Path file = layers(3, 64);
    planAndAllocate();
    plan.step(0);

    plan.release(2);
    int late = plan.request(64, 0, 2);
    write(plan.slice(late), noise(9, 64));
    plan.step(1);

    assertThat(plan.offset(late)).isPresent();
    assertThat(read(plan.slice(late))).isEqualTo(noise(9, 64));
    assertThatIllegalStateException()
        .isThrownBy(() -> plan.request(PlanRequest.of(1, 0, 1).backedBy(file, 0)));
  }

  @Test
  void aRangePastTheEndOrAMissingFileIsRefusedByNameWhenRequested() throws IOException {
    Path file = layers(1, 64);
    PlanRequest request = PlanRequest.of(32, 0, 1).named("bias");

    for (long offset : new long[] {33, Long.MAX_VALUE}) {
      assertThatExceptionOfType(BerthException.class)
          .isThrownBy(() -> plan.request(request.backedBy(file, offset)))
          .withMessageContainingAll(file + " has 64 bytes", "'bias'", "offset " + offset);
    }
    for (Path wrong : List.of(folder, folder.resolve("absent"))) {
      assertThatExceptionOfType(BerthException.class)
          .isThrownBy(() -> plan.request(request.backedBy(wrong, 0)))
          .withMessageContainingAll(wrong.toString(), "'bias'");
    }
  }

  @Test
  void aFileCutAfterPlanningIsRefusedByNameBeforeAnyMemoryIsTaken() throws IOException {
    Path file = layers(4, 64);
    plan.plan();
    cut(file, 255);

    assertThatExceptionOfType(BerthException.class)
        .isThrownBy(() -> plan.allocate(pool))
        .withMessageContainingAll(file + " has 255 bytes", "layer 3");
    assertThat(pool.stats().allocations()).isZero();
  }

  @Test
  void aFileCutDuringTheRunFailsTheStepAndHandsOutNoHalfLoadedBytes() throws IOException {
    Path file = layers(4, 64);
    planAndAllocate();
    cut(file, 200);

    assertThatExceptionOfType(BerthException.class)
        .isThrownBy(() -> plan.step(3))
        .withMessageContainingAll(file + " has been cut to 200 bytes", "layer 3");
    assertThatExceptionOfType(BerthException.class).isThrownBy(() -> plan.slice(4));
  }

  @Test
  void aMissingSwapDirectoryIsRefusedByName() {
    plan.swapDirectory(folder.resolve("absent"))
        .request(PlanRequest.of(8, 0, 9).usedAt(0, 8).swapped());

    assertThatExceptionOfType(BerthException.class)
        .isThrownBy(this::planAndAllocate)
        .withMessageContaining("absent");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theSwapFileIsPrivateHasNoNameAndClosesWithEverythingElse() throws IOException {
    Path file = layers(1, 64);
    plan.swapDirectory(folder).request(PlanRequest.of(8, 0, 9).usedAt(0, 8).swapped());
    planAndAllocate();
    plan.step(0);

    assertThat(folder.toFile().list()).containsExactly(file.getFileName().toString());
    Path swap = descriptors(".swap").getFirst();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(swap)))
        .isEqualTo("rw-------");
    plan.deallocate();
    assertThat(descriptors("")).isEmpty();
  }

  /**
   * Writes a file of layers, and requests layer {@code i} for step {@code i} as token {@code i +
   * 1}.
   */
  private Path layers(int count, int size) throws IOException {
    Path file = folder.resolve("model weights.bin");
    try (var out = Files.newOutputStream(file)) {
      for (int layer = 0; layer < count; layer++) {
        out.write(noise(layer, size));
      }
    }
    IntStream.range(0, count)
        .mapToObj(
            i -> PlanRequest.of(size, i, i + 1).backedBy(file, (long) i * size).named("layer " + i))
        .forEach(plan::request);
    return file;
  }

  private boolean blockHolds(byte[] bytes) {
    return new String(read(plan.block()), ISO_8859_1).contains(new String(bytes, ISO_8859_1));
  }

  private static void cut(Path file, long length) throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      open.setLength(length);
    }
  }

  /** Returns this process's descriptors of files in the folder. */
  private List<Path> descriptors(String namePart) throws IOException {
    try (Stream<Path> links = Files.list(Path.of("/proc/self/fd"))) {
      return links
          .filter(
              link -> target(link).startsWith(folder.toString()) && target(link).contains(namePart))
          .toList();
    }
  }

  private static String target(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }
}
