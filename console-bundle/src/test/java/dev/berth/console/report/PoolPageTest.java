package dev.berth.console.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PoolPageTest {
  private static final long MIB = 1 << 20;

  @Test
  void showsBlocksPinsGapsAndHoldersOfALivePool(@TempDir Path folder) throws IOException {
    try (Browser browser = new Browser(folder);
        MemoryManager memory = MemoryManager.open()) {
      Pool pool = memory.createPool(PoolSpec.named("<b>tensors").maxReserved(64 * MIB));
      browser.open(Reports.snapshot(pool.snapshot()));
      assertThat(browser.text("main")).contains("0 segments", "Nothing is live");
      assertThat(browser.complaints()).isEmpty();

      Allocator model = pool.child("model", Allocator.UNLIMITED);
      Buffer weights = model.allocate(Request.of(8 * MIB).tagged("<script>"));
      Buffer scratch = pool.allocate(4 * MIB);
      try (weights;
          Buffer _ = pool.allocate(4 * MIB);
          Pin _ = weights.pin()) {
        scratch.close();
        browser.open(Reports.snapshot(pool.snapshot()));
      }
      browser.screenshot("pool");

      assertThat(browser.text("header")).contains("<b>tensors", "12 MiB", "16 MiB of 64 MiB");
      assertThat(browser.tooltipAt("#map", 0.5, 0.2))
          .contains("model · <script>", "pinned", "8 MiB");
      assertThat(browser.tooltipAt("#map", 0.5, 0.6)).startsWith("free\n4 MiB");
      assertThat(browser.text(".pair")).contains("model · <script>", "4 MiB idle in 1 gap");
      assertThat(browser.complaints()).isEmpty();
    }
  }
}
