package dev.berth.tck;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.berth.spi.PoolStrategy;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The rules that every {@link PoolStrategy} must keep, checked on a {@link ModelContext} with
 * virtual memory and on one without.
 *
 * {@snippet :
 * class BuddyStrategyTest extends StrategyTck {
 *   protected PoolStrategy createStrategy() {
 *     return new BuddyStrategy();
 *   }
 * }
 * }
 *
 * <p>The checks ask for blocks of up to 64 MiB, and alignments of up to 4 MiB.
 */
public abstract class StrategyTck {
  /** For subclasses, which need a constructor without parameters too. */
  protected StrategyTck() {}

  /**
   * Returns the strategy under test. It is also called on a copy of the suite in a class loader of
   * its own, so it cannot rely on what JUnit injects or on a {@code BeforeAll} method.
   */
  protected abstract PoolStrategy createStrategy();

  /** Returns the options to check the strategy with; by default, none. */
  protected Map<String, String> options() {
    return Map.of();
  }

  @TestFactory
  final Stream<DynamicTest> keepsTheRules() {
    return checksOf(createStrategy(), "");
  }

  @TestFactory
  final Stream<DynamicTest> keepsThemAfterItsBundleIsRefreshed() {
    return checksOf(Refresh.survivor(this, StrategyTck::createStrategy), "after a refresh, ");
  }

  private Stream<DynamicTest> checksOf(PoolStrategy strategy, String when) {
    return StrategyChecks.ALL.stream()
        .map(check -> dynamicTest(when + check.rule(), () -> check.run(strategy, options(), when)));
  }
}
