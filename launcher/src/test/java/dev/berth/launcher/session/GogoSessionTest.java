package dev.berth.launcher.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.felix.gogo.runtime.CommandProcessorImpl;
import org.apache.felix.service.command.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GogoSessionTest {
  private final CommandProcessorImpl processor = new CommandProcessorImpl(null);
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Semaphore asleep = new Semaphore(0);
  private final Semaphore awake = new Semaphore(0);
  private Consumer<String> onResult = _ -> {};
  private GogoSession session;

  @BeforeEach
  void open() {
    processor.addCommand("berth", (Function) (_, _) -> "hello", "greet");
    processor.addCommand("berth", (Function) (_, _) -> sleep(), "sleep");
    PrintStream out =
        new PrintStream(OutputStream.nullOutputStream()) {
          @Override
          public void println(String result) {
            onResult.accept(result);
          }
        };
    session =
        new GogoSession(
            processor,
            () -> true,
            new Client(Path.of("."), out, new PrintStream(err, true, UTF_8), false, false));
  }

  @AfterEach
  void close() {
    session.close();
  }

  @Test
  void anInterruptBetweenStatementsFailsTheScriptAtTheNext() {
    onResult = _ -> session.interrupt();

    assertThat(run("greet\nsleep")).isEqualTo(Outcome.FAILED);

    assertThat(err.toString(UTF_8).lines()).containsExactly("job:2: interrupted");
    assertThat(asleep.availablePermits()).isZero();
  }

  @Test
  void anInterruptThatComesTooLateReachesNothingElse() {
    onResult = _ -> session.interrupt();
    assertThat(run("greet")).isEqualTo(Outcome.DONE);
    onResult = _ -> {};
    session.interrupt();

    assertThat(Thread.interrupted()).isFalse();
    assertThat(run("greet; greet")).isEqualTo(Outcome.DONE);
    assertThat(err.size()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sleep || sleep", "sleep | greet"})
  void anInterruptEndsTheRunningCommandAndIsReportedOnce(String line) throws InterruptedException {
    Thread.startVirtualThread(
        () -> {
          asleep.acquireUninterruptibly();
          session.interrupt();
        });

    assertThat(run(line)).isEqualTo(Outcome.FAILED);

    awake.acquire();
    assertThat(err.toString(UTF_8).lines()).containsExactly("job:1: interrupted");
  }

  @Test
  void aCommandThatCanFinishEarlyIsWaitedForAndTheScriptThenEnds() {
    List<String> results = new ArrayList<>();
    Function finish =
        (gogo, _) -> {
          @SuppressWarnings("unchecked")
          var finishers = (Set<Thread>) gogo.get(".berth.finishers");
          finishers.add(Thread.currentThread());
          session.interrupt();
          assertThat(finishers).isEmpty();
          return "finished early: " + Thread.interrupted();
        };
    processor.addCommand("berth", finish, "finish");
    onResult = results::add;

    assertThat(run("finish\ngreet")).isEqualTo(Outcome.FAILED);

    assertThat(results).containsExactly("finished early: true");
    assertThat(err.toString(UTF_8).lines()).containsExactly("job:2: interrupted");
  }

  @Test
  void anInterruptIsNeverLostWhileACommandStarts() {
    Random random = new Random(1);
    onResult = _ -> interruptAfter(random.nextInt(300_000));

    for (int round = 0; round < 300; round++) {
      err.reset();
      assertThat(run("greet\nsleep")).isEqualTo(Outcome.FAILED);
      assertThat(err.toString(UTF_8).lines()).containsExactly("job:2: interrupted");
    }
  }

  private void interruptAfter(long nanos) {
    Thread.startVirtualThread(
        () -> {
          LockSupport.parkNanos(nanos);
          session.interrupt();
        });
  }

  private int run(String script) {
    return session.script("job", script, List.of()).status();
  }

  private Object sleep() throws InterruptedException {
    asleep.release();
    try {
      new CountDownLatch(1).await();
      return "";
    } finally {
      awake.release();
    }
  }
}
