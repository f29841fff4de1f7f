package dev.berth.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.launcher.Berth.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapIT {
  @TempDir Path folder;

  @Test
  void aReplayIsRefusedBeforeItsLiveBuffersFillTheHeap() throws IOException {
    assertThat(replay(90_000).ok()).contains("90,000 events");
    assertThat(replay(200_000).failed(2)).contains("live.csv: too large for a Java heap of");
  }

  private Result replay(int liveBuffers) throws IOException {
    var log = new StringBuilder("Action,Pointer,Size\n");
    for (int pointer = 1; pointer <= liveBuffers; pointer++) {
      log.append("allocate,").append(pointer).append(",4096\n");
    }
    Files.writeString(folder.resolve("live.csv"), log);
    ProcessBuilder process = Berth.built(folder).process("replay", "live.csv");
    process.environment().put("BERTH_OPTS", "-Xmx64m");
    return Berth.finish(process, "");
  }
}
