package dev.berth.tck;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.berth.spi.PoolStrategy;
import java.util.Map;
import java.util.function.Consumer;

/** One rule for strategies, and the code that tries to make a strategy break it. */
record StrategyCheck(String rule, Consumer<Bench> body) {
  /** Runs the check with virtual memory and without. */
  void run(PoolStrategy strategy, Map<String, String> options, String when) {
    for (boolean paged : new boolean[] {false, true}) {
      try {
        assertTimeoutPreemptively(
            DeviceCheck.PATIENCE, () -> body.accept(new Bench(strategy, options, paged)));
      } catch (Throwable e) {
        throw new AssertionError(
            "%s, %s virtual memory, breaks the rule: %s%s. %s"
                .formatted(strategy.name(), paged ? "with" : "without", when, rule, e),
            e);
      }
    }
  }

  /** The strategy under test and the kind of device to try it on. */
  record Bench(PoolStrategy strategy, Map<String, String> options, boolean paged) {
    ModelContext device(long capacity) {
      ModelContext device = paged ? ModelContext.paged(capacity) : ModelContext.flat(capacity);
      options.forEach(device::withOption);
      return device;
    }

    PlacerRig on(ModelContext device) {
      return new PlacerRig(strategy.create(device), device);
    }

    PlacerRig on(long capacity) {
      return on(device(capacity));
    }
  }
}
