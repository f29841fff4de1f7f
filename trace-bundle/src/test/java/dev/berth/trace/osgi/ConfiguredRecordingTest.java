package dev.berth.trace.osgi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.MemoryManager;
import dev.berth.PoolSpec;
import dev.berth.admin.Admin;
import dev.berth.trace.record.Recordings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfiguredRecordingTest {
  @Test
  void aConfigurationRecordsAPoolFromItsCreationUntilTheConfigurationGoes(@TempDir Path folder) {
    Path log = folder.resolve("log.csv");
    try (MemoryManager memory = MemoryManager.open();
        var recordings = new Recordings(Admin.of(memory))) {
      assertThatThrownBy(() -> new ConfiguredRecording(recordings, Map.of("pool", "p")))
          .hasMessageContaining("needs 'file'");
      var configured = new ConfiguredRecording(recordings, Map.of("Pool", "p ", "file", log));
      memory.createPool(PoolSpec.named("p")).allocate(64).release();
      configured.deactivate();
      assertThat(log).content().hasLineCount(3);
    }
  }
}
