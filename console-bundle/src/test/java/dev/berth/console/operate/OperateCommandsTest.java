package dev.berth.console.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Request;
import dev.berth.console.ConsoleFixture;
import dev.berth.console.command.Operands;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OperateCommandsTest extends ConsoleFixture {
  private final Buffer buffer = pool.allocate(Request.of(4 * MIB).tagged("weights"));
  private String checksum;

  @BeforeEach
  void fill() {
    call("fill --seed 3", buffer);
    checksum = run("checksum", buffer);
  }

  @AfterEach
  void theBytesAreWhole() {
    assertThat(run("checksum", buffer)).isEqualTo(checksum);
  }

  @Test
  void trimGivesIdleMemoryBack() {
    pool.allocate(8 * MIB).release();

    assertThat(run("trim")).containsPattern("default +8 MiB +4 MiB");
  }

  @Test
  void defragClosesGaps() {
    List<Buffer> small = Stream.generate(() -> pool.allocate(MIB)).limit(8).toList();
    IntStream.of(0, 2, 4, 6).forEach(i -> small.get(i).release());

    assertThat(run("defrag")).endsWith("Reserved 12 MiB before, 8 MiB now.");
  }

  @Test
  void spillTakesUnpinnedBuffersOffTheDevice() {
    try (Pin _ = pool.allocate(MIB).pin()) {
      assertThat(run("spill")).startsWith("Spilled 1 buffer (4 MiB).");
    }
    assertThat(buffer.info().isSpilled()).isTrue();
  }

  @Test
  void moveGoesOnlyToADeviceThatThePoolLists() {
    assertThat(fail(2, "move default tpu:0")).contains("tpu:0");
    assertThat(run("move default spare:0")).isEqualTo("Moved 1 buffer (4 MiB) to spare:0.");
    assertThat(buffer.device().name()).isEqualTo("spare:0");
  }

  @Test
  void aLoweredCapRefusesNewRequestsUntilItIsLifted() {
    assertThat(run("limit default 1m")).isEqualTo("default has 4 MiB live; its cap is now 1 MiB.");
    fail(1, "alloc 1m");
    run("limit default unlimited");
    run("limit default 6m --reserved");

    run("alloc 1m");
    fail(1, "alloc 4m");
  }

  @Test
  void drainNamesThePinThatHoldsItUpAndEndsOnceThatIsClosed() {
    try (Pin _ = buffer.pin()) {
      assertThat(fail(1, "drain cpu:0 --wait --timeout 50ms"))
          .isEqualTo(
              "cpu:0 is still draining: 1 buffer pinned: "
                  + Operands.name(buffer.info())
                  + " 'weights' of default");
      assertThat(out.toString(UTF_8)).contains("PINS", "weights");
      assertThat(run("doctor")).contains("generation 1 is draining");
    }

    assertThat(run("drain cpu:0 --wait")).isEqualTo("cpu:0 is drained.");
    assertThat(buffer.device().name()).isEqualTo("spare:0");
    assertThat(run("doctor")).contains("`undrain cpu:0`");
    run("undrain cpu:0");
    assertThat(run("devices")).containsPattern("cpu:0 +2 +active");
  }

  @Test
  void waitingForOldGenerationsLeavesTheDeviceInUse() {
    run("drain cpu:0 --old");

    assertThat(run("devices")).containsPattern("cpu:0 +1 +active");
    assertThat(fail(2, "drain tpu:0")).contains("tpu:0");
  }
}
