package dev.berth.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.spi.Placer;
import dev.berth.spi.PlacerContext;
import dev.berth.spi.PoolStrategy;
import dev.berth.spi.Region;
import dev.berth.spi.VirtualMemory;
import dev.berth.tck.FlawedStrategy.Fault;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The inherited checks pass on a sound strategy, and each one fails on a flawed strategy. */
class StrategyTckTest extends StrategyTck {
  @Override
  protected PoolStrategy createStrategy() {
    return new FlawedStrategy(null);
  }

  @ParameterizedTest
  @EnumSource
  void aFaultIsCaughtByItsRule(Fault fault) {
    StrategyCheck check =
        StrategyChecks.ALL.stream()
            .filter(c -> c.rule().equals(fault.rule))
            .findAny()
            .orElseThrow();
    assertThatThrownBy(() -> check.run(new FlawedStrategy(fault), Map.of(), ""))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(fault.rule);
  }

  @Test
  void everyRuleHasAFaultThatBreaksIt() {
    assertThat(Arrays.stream(Fault.values()).map(fault -> fault.rule))
        .containsAll(StrategyChecks.ALL.stream().map(StrategyCheck::rule).toList());
  }

  @Test
  void aStrategyThatReadsItsJarLateFailsOnlyAfterARefresh() throws Throwable {
    LateReader suite = new LateReader();
    suite.keepsTheRules().toList().getLast().getExecutable().execute();
    DynamicTest refreshed = suite.keepsThemAfterItsBundleIsRefreshed().toList().getLast();
    assertThatThrownBy(refreshed.getExecutable()::execute).hasMessageContaining("no resource");
  }

  @Test
  void theModelRefusesWhatADriverWouldNotSurvive() {
    long page = ModelContext.PAGE;
    ModelContext device = ModelContext.paged(8 * page);
    VirtualMemory memory = device.virtualMemory().orElseThrow();
    Region range = memory.reserve(4 * page);
    memory.map(range, page, page);
    Region freed = device.allocate(100, 64);
    device.free(freed);
    List<ThrowingCallable> misuses =
        List.of(
            () -> device.free(freed),
            () -> device.free(range),
            () -> device.allocate(0, 64),
            () -> memory.reserve(page + 1),
            () -> memory.map(range, 0, 2 * page),
            () -> memory.map(range, 3 * page, 2 * page),
            () -> memory.map(range, 0, 4096),
            () -> memory.unmap(range, page, 2 * page),
            () -> memory.release(range));
    misuses.forEach(misuse -> assertThatThrownBy(misuse).isInstanceOf(AssertionError.class));
  }

  static final class LateReader extends StrategyTck {
    @Override
    protected PoolStrategy createStrategy() {
      return new FlawedStrategy(null) {
        @Override
        public Placer create(PlacerContext context) {
          Objects.requireNonNull(getClass().getResource("FlawedStrategy.class"), "no resource");
          return super.create(context);
        }
      };
    }
  }
}
