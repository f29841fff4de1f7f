package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Registration;
import dev.berth.admin.ManagerSpec;
import dev.berth.spi.RefCountListener;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest extends Rig {
  @Test
  void aListenerSeesEveryChangeUntilItIsWithdrawn() {
    Pool pool = memory.createPool(on("host:0").limit(100));
    List<String> seen = new ArrayList<>();
    RefCountListener listener =
        event -> seen.add(event.change() + " " + event.size() + " " + event.refCount());
    try (Registration _ = admin.register(listener, 0, "test")) {
      Buffer buffer = pool.allocate(64).retain(2);
      buffer.release();
      assertThat(refusalOf(() -> pool.allocate(99))).isNotNull();
      pool.clear();
    }
    pool.allocate(64).close();

    assertThat(seen)
        .containsExactly(
            "ALLOCATED 64 1",
            "RETAINED 64 3",
            "RELEASED 64 2",
            "REFUSED 99 0",
            "RELEASED 64 0",
            "FREED 64 0");
  }

  @Test
  void samplingSwitchedOnWhileRunningFindsADroppedHandle() {
    Pool pool = hostPool();
    pool.allocate(1);
    admin.sampleLeaks("tensors", 1);
    pool.allocate(2);
    pool.allocate(3).close();
    Buffer kept = pool.allocate(4);

    System.gc();

    assertThat(admin.leaks()).map(leak -> leak.buffer().size()).containsExactly(2L);
    eventuallyLogged("Leak", "InspectionTest.samplingSwitchedOn");
    kept.close();
  }

  @Test
  void inDebugModeALeakShowsWhereItWasRetained() {
    share(memory.createPool(on("host:0").option("debug", "true")).allocate(64)).close();
    System.gc();
    assertThat(admin.leaks().getFirst().history())
        .containsSubsequence("allocated", "inDebugModeALeak", "retained", "InspectionTest.share");
  }

  @Test
  void inDebugModeADoubleReleaseShowsTheFirst() {
    Pool pool = memory.createPool(on("host:0").option("debug", "true"));
    Buffer buffer = pool.allocate(64);
    releaseEarly(buffer);
    pool.allocate(64); // It takes the same memory, but must not take the history.
    assertThatThrownBy(buffer::close)
        .hasMessageContainingAll("released to a count of 0", "releaseEarly");
  }

  @Test
  void anOperatorFindsABufferByItsId() {
    Buffer buffer = patterned(hostPool(), 100, 1);
    long id = buffer.info().id();
    assertPattern(admin.buffer("tensors", id).orElseThrow(), 1);
    buffer.close();
    assertThat(admin.buffer("tensors", id)).isEmpty();
  }

  @Test
  void poolsAndDevicesHaveBeansWhoseNamesStayText() throws JMException {
    String name = "<script>,type=*\"=1+1";
    Pool pool = memory.createPool(PoolSpec.named(name).on("gpu:0").strategy("first-fit"));
    pool.allocate(100);
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName bean = new ObjectName("dev.berth:type=Pool,name=" + ObjectName.quote(name));

    assertThat(server.getAttribute(bean, "LiveBytes")).isEqualTo(100L);
    assertThat(
            server.getAttribute(
                new ObjectName("dev.berth:type=Device,name=\"gpu:0\""), "FreeBytes"))
        .isEqualTo(63L * MIB);
    pool.close();
    assertThat(server.isRegistered(bean)).isFalse();
    memory.close();
    assertThat(server.queryNames(new ObjectName("dev.berth:*"), null)).isEmpty();
  }

  @Test
  void theFlightRecorderSeesGrowthMovesSpillsRecoveryAndRefusals(@TempDir Path directory)
      throws IOException {
    Path file = directory.resolve("berth.jfr");
    try (Recording recording = new Recording()) {
      recording.start();
      Pool pool = memory.createPool(on("gpu:0").maxReserved(MIB).option("spill", "true"));
      addressOf(patternedBuffers(pool, 2, MIB).getFirst());
      assertThat(refusalOf(() -> pool.allocate(2 * MIB))).isNotNull();
      recording.dump(file);
    }
    assertThat(RecordingFile.readAllEvents(file))
        .filteredOn(event -> event.hasField("pool") && event.getLong("bytes") >= MIB)
        .map(event -> event.getEventType().getName().replace("dev.berth.", ""))
        .contains("Growth", "Move", "Spill", "Recovery", "OutOfMemory");
  }

  @Test
  void anIsolatedManagerBorrowsThePluginsButNotTheBooks() {
    try (MemoryManager isolated = admin.isolate(ManagerSpec.empty());
        Buffer buffer = isolated.createPool(on("host:0")).allocate(64)) {
      assertThat(buffer.device().origin()).isEqualTo("host-plugin");
      assertThat(admin.buffers()).isEmpty();
    }
  }

  private static Buffer share(Buffer buffer) {
    return buffer.retain();
  }

  private static void releaseEarly(Buffer buffer) {
    buffer.close();
  }
}
