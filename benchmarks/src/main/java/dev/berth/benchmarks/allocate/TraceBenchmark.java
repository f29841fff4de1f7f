package dev.berth.benchmarks.allocate;

import dev.berth.benchmarks.subject.HeldMemory;
import dev.berth.benchmarks.subject.Slots;
import dev.berth.benchmarks.subject.Subject;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One pass over a real trace, on a warm allocator. The runner fills in the files of the folder that
 * {@code --data} names.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class TraceBenchmark {
  /** The system property that names the folder of the traces. */
  public static final String FOLDER = "berth.traces";

  @Benchmark
  public void untouched(Untouched pass) {
    pass.player.play();
  }

  @Benchmark
  public void touched(Touched pass) {
    pass.player.play();
  }

  /** Allocation alone. An arena always zeroes, so it is only in the other group. */
  @State(Scope.Thread)
  public static class Untouched {
    @Param("")
    public String trace;

    @Param({
      "berth",
      "jemalloc",
      "glibc",
      "netty-adaptive",
      "netty-pooled",
      "arrow-netty",
      "arrow-unsafe"
    })
    public String subject;

    private Player player;

    @Setup
    public void open() {
      player = new Player(subject, trace, false);
    }

    @TearDown
    public void close() {
      player.allocator.close();
    }
  }

  /**
   * With a write to every page, which an allocator that keeps its pages does not fault in again.
   */
  @State(Scope.Thread)
  public static class Touched {
    @Param("")
    public String shortTrace;

    @Param({
      "berth",
      "jemalloc",
      "glibc",
      "netty-adaptive",
      "netty-pooled",
      "arrow-netty",
      "arrow-unsafe",
      "arena"
    })
    public String subject;

    private Player player;

    @Setup
    public void open() {
      player = new Player(subject, shortTrace, true);
    }

    @TearDown
    public void close() {
      player.allocator.close();
    }
  }

  private static final class Player {
    private final Subject allocator;
    private final Script script;
    private final Slots slots;
    private final boolean touch;

    Player(String subject, String trace, boolean touch) {
      this.script = new Script(Path.of(System.getProperty(FOLDER, "")).resolve(trace));
      this.allocator = Subject.open(subject);
      this.slots = allocator.slots(script.slotCount());
      this.touch = touch;
      script.play(slots, touch, () -> HeldMemory.note(allocator));
      HeldMemory.note(allocator);
    }

    void play() {
      script.play(slots, touch, () -> {});
    }
  }
}
