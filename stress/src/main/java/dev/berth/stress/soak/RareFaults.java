package dev.berth.stress.soak;

import dev.berth.stress.device.Call;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * Fails about one device call in 200, and gives way to other threads before some of the rest. A
 * thread's faults keep a distance: memory that the device twice refuses to take back is lost by
 * design.
 */
final class RareFaults implements Predicate<Call> {
  private static final int LEAST_GAP = 64;
  private static final int LARGEST_GAP = 336;
  private static final int CALLS_PER_YIELD = 64;

  private final Tally tally;

  /** Guarded by this. */
  private final SplittableRandom random;

  @SuppressWarnings("ThreadLocalUsage") // There is one of these in a soak.
  private final ThreadLocal<Integer> callsLeft = ThreadLocal.withInitial(() -> between(0));

  RareFaults(Tally tally, SplittableRandom random) {
    this.tally = tally;
    this.random = random;
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is the point: it widens races.
  public boolean test(Call call) {
    int left = callsLeft.get();
    callsLeft.set(left == 0 ? between(LEAST_GAP) : left - 1);
    if (left == 0) {
      tally.count(Tally.FAULTS, "device calls failed");
    } else if (left % CALLS_PER_YIELD == 0) {
      Thread.yield();
    }
    return left == 0;
  }

  private synchronized int between(int least) {
    return random.nextInt(least, LARGEST_GAP);
  }
}
