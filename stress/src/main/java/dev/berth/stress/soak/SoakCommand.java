package dev.berth.stress.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.osgi.framework.BundleException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command {@code stress/run soak}. */
@Command(
    name = "stress/run soak",
    description = "Mixes every operation with swaps, device faults and interrupts.",
    showDefaultValues = true)
public final class SoakCommand implements Callable<Integer> {
  @Option(names = "--seconds", description = "How long to run.")
  private int seconds = 60;

  @Option(names = "--seed", description = "Where each thread's choices start.")
  private long seed = 1;

  @Option(names = "--threads", description = "How many threads use buffers.")
  private int threads = 4;

  @SuppressWarnings("UnusedVariable") // picocli reads it.
  @Option(names = "--help", usageHelp = true, description = "Shows this text.")
  private boolean help;

  private SoakCommand() {}

  /** Exits with 0 if the soak passes, with 1 if it fails, and with 2 for a wrong argument. */
  public static void main(String[] arguments) {
    System.exit(new CommandLine(new SoakCommand()).execute(arguments));
  }

  @Override
  public Integer call() throws BundleException, IOException {
    if (seconds < 1 || threads < 1) {
      System.err.println("--seconds and --threads must be 1 or more");
      return 2;
    }
    Path storage = Files.createTempDirectory("berth-soak");
    try {
      long end = System.nanoTime() + Duration.ofSeconds(seconds).toNanos();
      print(new Soak(seed, threads).run(storage, _ -> System.nanoTime() - end >= 0));
      return 0;
    } catch (AssertionError e) {
      System.err.println("The soak with seed " + seed + " failed.");
      e.printStackTrace(System.err);
      return 1;
    } finally {
      try (Stream<Path> files = Files.walk(storage)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private void print(Tally tally) {
    System.out.println(tally);
    System.out.printf(
        Locale.ROOT,
        "Seed %d, %d threads, %d s: %,d operations, %,d interventions, %,d swaps, %,d faults.%n"
            + "No byte changed, nothing hung, the books are at zero and the devices are empty.%n",
        seed,
        threads,
        seconds,
        tally.total(Tally.OPERATIONS),
        tally.total(Tally.INTERVENTIONS),
        tally.total(Tally.SWAPS),
        tally.total(Tally.FAULTS));
  }
}
