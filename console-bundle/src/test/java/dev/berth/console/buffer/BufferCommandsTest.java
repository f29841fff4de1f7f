package dev.berth.console.buffer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.console.ConsoleFixture;
import dev.berth.console.command.Operands;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BufferCommandsTest extends ConsoleFixture {
  @ParameterizedTest
  @CsvSource({"1048576,1048576", "64KiB,65536", "64k,65536", "1.5 MB,1500000", "0,0"})
  void sizesAreReadAsPeopleTypeThem(String typed, long bytes) {
    assertThat(((Buffer) call("alloc " + typed)).size()).isEqualTo(bytes);
  }

  @Test
  void allocPassesItsOptionsOn() {
    run(
        "pool create weights --device spare:0,cpu:0 --strategy best-fit --limit 8m --max-reserved"
            + " 1g");
    Buffer buffer = (Buffer) call("alloc 100 --pool weights --align 4k --zeroed --tag bias");

    try (Pin pin = buffer.pin()) {
      assertThat(pin.address() % 4096).isZero();
    }
    assertThat(run("buffers weights")).containsPattern("weights:\\d+ +100 B +spare:0 .* bias");
    assertThat(run("pools"))
        .containsPattern("weights +spare:0, cpu:0 +best-fit +1 +100 B +8 MiB .* 1 GiB");
  }

  @Test
  void theChecksumIsTheCrc32cOfTheBytes() {
    Buffer buffer = pool.allocate(9);
    buffer.write(0, MemorySegment.ofArray("123456789".getBytes(UTF_8)));

    assertThat(call("checksum", buffer)).isEqualTo("e3069283");
  }

  @Test
  void fillAndChecksumCoverEveryByteOfALargeBuffer() {
    Buffer buffer = pool.allocate(3 * MIB + 5);
    call("fill", buffer, "0xAB");
    byte[] bytes = new byte[(int) buffer.size()];
    buffer.read(0, MemorySegment.ofArray(bytes));
    assertThat(bytes).containsOnly(0xAB);

    call("fill --seed 1", buffer);
    String seeded = run("checksum", buffer);
    buffer.slice(buffer.size() - 1, 1).fill((byte) 0);
    assertThat(run("checksum", buffer)).isNotEqualTo(seeded);
    call("fill --seed 1", buffer);
    assertThat(run("checksum", buffer)).isEqualTo(seeded);
  }

  @Test
  void aRetainedBufferTakesOneMoreRelease() {
    Buffer buffer = pool.allocate(MIB);
    String name = Operands.name(buffer.info());

    assertThat(run("retain " + name)).endsWith("has count 2");
    assertThat(run("free --json " + buffer.info().id())).contains("\"freed\":false");
    assertThat(run("free --json " + name)).contains("\"freed\":true");
    assertThat(fail(2, "free " + name)).contains(name, "released");
    assertThat(fail(2, "checksum", buffer)).contains("released");
  }

  @Test
  void freeingASliceLeavesItsParent() {
    Buffer parent = pool.allocate(MIB);
    Buffer slice = parent.slice(0, 16);

    call("free", slice);

    assertThat(slice.refCount()).isZero();
    assertThat(parent.refCount()).isOne();
  }

  @Test
  void aMistakeInAListOfBuffersFreesNoneOfThem() {
    Buffer buffer = pool.allocate(MIB);

    fail(2, "free", buffer, "default:999999");

    assertThat(buffer.refCount()).isOne();
  }

  @Test
  void closingAPoolKeepsItsBuffersAndClearingKillsThem() {
    run("pool create scratch");
    Buffer cleared = (Buffer) call("alloc 1k --pool scratch");
    run("pool clear scratch");
    Buffer kept = (Buffer) call("alloc 1k --pool scratch");
    run("pool close scratch");

    assertThat(cleared.refCount()).isZero();
    assertThat(run("pools")).doesNotContain("scratch");
    assertThat(run("free --json", Operands.name(kept.info()))).contains("\"freed\":true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          alloc                          | Missing required parameter: 'SIZE'
          alloc lots                     | 'lots' is not a size
          alloc 64 128                   | one size
          alloc -5                       | negative
          alloc 1k --align 3             | power of two
          alloc 1k --pool nowhere        | nowhere
          alloc 1k --pol default         | did you mean --pool
          pool                           | create, clear or close
          pool craete p                  | create
          pool create p --device tpu:0   | tpu:0
          pool create p --strategy magic | magic
          pool create p --option hue=red | hue
          pool create default            | default
          free everything                | 'everything' is not a buffer
          limit default plenty           | Invalid value for SIZE: 'plenty' is not a size
          """)
  void badInputIsStatus2AndNamesTheCause(String line, String cause) {
    assertThat(fail(2, line)).contains(cause).doesNotContain("Exception");
    assertThat(err.size()).isZero();
  }

  @Test
  void clearingAnAccountLeavesTheOthers() {
    Buffer cleared = pool.child("one", MIB).allocate(64);
    Buffer kept = pool.child("other", MIB).allocate(64);

    run("pool clear default/one");

    assertThat(cleared.refCount()).isZero();
    assertThat(kept.refCount()).isOne();
  }

  @Test
  void aConfinedPoolIsRefused() {
    assertThat(fail(2, "pool create p --option confined=yes")).contains("another thread");
  }

  @Test
  void aByteOutOfRangeIsRefusedRatherThanNarrowed() {
    assertThat(fail(2, "fill", pool.allocate(1), 256)).contains("'256' is not a byte");
  }

  @Test
  void outOfMemoryIsStatus1WithAStackTraceOnlyForDebug() {
    run("limit default 1m");

    assertThat(fail(1, "alloc 2m")).contains("2 MiB", "1 MiB");
    assertThat(err.size()).isZero();
    fail(1, "alloc 2m --debug");
    assertThat(err.toString(UTF_8)).contains("OutOfDeviceMemoryException", "\tat ");
  }
}
