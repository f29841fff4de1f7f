package dev.berth.trace.torch;

import static dev.berth.trace.Inputs.events;
import static dev.berth.trace.Snapshots.block;
import static dev.berth.trace.Snapshots.pickle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.trace.Inputs;
import dev.berth.trace.Snapshots;
import dev.berth.trace.event.Trace;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class TorchRunTest {
  @Test
  void memoryIsTakenAtAllocAndReusableOnlyOnceItsFreeCompletes() {
    TorchRun run =
        new Snapshots()
            .entry("segment_alloc", 4096, 4096)
            .entry("alloc", 4096, 100)
            .entry("free_requested", 4096, 100)
            .entry("alloc", 5120, 30)
            .entry("snapshot", 0, 0)
            .entry("free_completed", 4096, 100)
            .segment(4096, 4096, block(5120, 30, "active_allocated"))
            .run();
    assertThat(events(run.trace())).isEqualTo("+100 +30 -100");
    assertThat(run.warnings()).isEmpty();
  }

  @Test
  void blocksFromBeforeTheHistoryAreLiveFromItsStart() {
    TorchRun run =
        new Snapshots()
            .free(5120, 20)
            .entry("alloc", 5120, 7)
            .segment(
                4096,
                4096,
                block(4096, 512, "active_allocated"),
                block(4608, 512, "inactive"),
                block(5120, 7, "active_allocated"))
            .run();
    assertThat(events(run.trace())).isEqualTo("+512 +20 -20 +7");
    assertThat(run.warnings())
        .singleElement()
        .asString()
        .contains("cut short", "2 blocks", "4 KiB");
  }

  @Test
  void aHistoryWithHolesIsMendedAndSaysSo() {
    TorchRun run =
        new Snapshots()
            .entry("alloc", 512, 1)
            .entry("alloc", 512, 2)
            .free(512, 2)
            .free(512, 3)
            .run();
    assertThat(events(run.trace())).isEqualTo("+1 -1 +2 -2");
    assertThat(run.warnings()).singleElement().asString().contains("holes", "2 blocks");
  }

  @Test
  void theHolderIsTheInnermostFrameOfTheUsersOwnPython() {
    String library = "C:\\env\\site-packages\\torch\\nn\\linear.py";
    Trace trace =
        new Snapshots()
            .entry("alloc", 512, 1, "Allocator.cpp", library, "/home/me/net/model.py", "main.py")
            .entry("alloc", 1024, 1, "Allocator.cpp", library)
            .entry("alloc", 2048, 1)
            .run()
            .trace();
    assertThat(trace.holder(0)).hasValue("net/model.py:7 f");
    assertThat(trace.holder(1)).hasValue("nn/linear.py:7 f");
    assertThat(trace.holder(2)).hasValue("(no stack recorded)");
  }

  @Test
  void theStandardLibraryIsNotTheUsersOwnButTheirPromptIs() {
    Trace trace =
        new Snapshots()
            .entry("alloc", 512, 1, "/usr/lib/python3.11/contextlib.py", "/home/me/train.py")
            .entry("alloc", 1024, 1, "C:\\Python311\\Lib\\copy.py", "C:\\me\\lib\\train.py")
            .entry("alloc", 2048, 1, "/env/site-packages/torch/nn/linear.py", "<stdin>")
            .run()
            .trace();
    assertThat(trace.holder(0)).hasValue("me/train.py:7 f");
    assertThat(trace.holder(1)).hasValue("lib/train.py:7 f");
    assertThat(trace.holder(2)).hasValue("<stdin>:7 f");
  }

  @Test
  void theBusiestDeviceIsTheDefault() {
    List<Object> quiet = new Snapshots().entry("alloc", 512, 1).history();
    List<Object> busy = new Snapshots().entry("alloc", 512, 2).free(512, 2).history();
    byte[] bytes =
        pickle(Map.of("segments", List.of(), "device_traces", List.of(quiet, List.of(), busy)));
    assertThat(events(Inputs.read(Inputs.gzip(bytes)).trace())).isEqualTo("+2 -2");
    assertThat(events(TorchRun.read(Inputs.file(bytes), OptionalInt.of(0)).trace()))
        .isEqualTo("+1");
    assertThatThrownBy(() -> TorchRun.read(Inputs.file(bytes), OptionalInt.of(1)))
        .hasMessage("in: device 1 has no history; the devices with one are [0, 2]");
  }

  @Test
  void aSnapshotWithoutHistorySaysHowToRecordOne() {
    for (byte[] bytes :
        List.of(
            new Snapshots().bytes(), pickle(Map.of("segments", List.of())), pickle(List.of()))) {
      assertThatThrownBy(() -> Inputs.read(bytes))
          .hasMessageContainingAll("no history", "_record_memory_history");
    }
  }

  @Test
  void aValueOfTheWrongShapeIsNamedByItsPlace() {
    assertThatThrownBy(() -> Inputs.read(pickle(Map.of("weights", 1))))
        .hasMessageEndingWith("the pickle has no list under 'segments'");
    assertThatThrownBy(() -> new Snapshots().entry("alloc", 512, 1).entry("alloc", 0, -4).run())
        .hasMessageContaining("device_traces[0][1] has -4 under 'size'");
  }
}
