package dev.berth.console.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final AtomicLong nanos = new AtomicLong();
  private final ProgressBar bar =
      new ProgressBar(new PrintStream(screen, true, UTF_8), "move", nanos::get);

  @Test
  void aQuickJobShowsNothing() {
    bar.update(1, 2);
    bar.close();

    assertThat(screen.size()).isZero();
  }

  @Test
  void aLongJobShowsItsShareAndLeavesACleanLine() {
    nanos.set(1_000_000_000);
    bar.update(1, 4, "3 left");
    bar.close();

    assertThat(screen.toString(UTF_8))
        .isEqualTo("\r\033[Kmove [######..................]  25% 3 left\r\033[K");
  }

  @Test
  void anInterruptEndsTheJobEvenWithoutATerminal() {
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> new ProgressBar(null, "move").update(1, 2))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
