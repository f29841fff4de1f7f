package dev.berth.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.plan.PlanResult.Outcome;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PlanningTest {
  private static final Problem PAIR = Problem.builder().add(0, 2, 8).add(1, 3, 4).build();
  private static final PlanOptions ANY = PlanOptions.defaults();

  @Test
  void outcomesTellProvedFromNotFound() {
    assertThat(run(ANY, _ -> at(8)).outcome()).isEqualTo(Outcome.OPTIMAL);
    assertThat(run(ANY, _ -> at(10)).outcome()).isEqualTo(Outcome.FEASIBLE);
    assertThat(run(ANY.capacity(14), _ -> at(10)).outcome()).isEqualTo(Outcome.FEASIBLE);
    assertThat(run(ANY.capacity(12), _ -> at(10)).outcome()).isEqualTo(Outcome.NOT_FOUND);
    assertThat(run(ANY.capacity(11), _ -> at(10)).outcome()).isEqualTo(Outcome.IMPOSSIBLE);
  }

  @Test
  void plannersCanRaiseTheProvedBound() {
    PlanResult result = run(ANY.capacity(13), context -> proving(14, context));

    assertThat(result.provedBound()).isEqualTo(14);
    assertThat(result.isOptimal()).isTrue();
    assertThat(result.outcome()).isEqualTo(Outcome.IMPOSSIBLE);
  }

  @Test
  void faultyPlannersAreNamed() {
    blamed(_ -> at(7), "overlap at time 1");
    blamed(_ -> null, "returned no layout");
    blamed(_ -> new long[-1], "NegativeArraySizeException");
    blamed(context -> proving(15, context), "claimed that 15 bytes are needed");
  }

  @Test
  void progressOnlyEverImproves() {
    List<Long> sizes = new ArrayList<>();
    run(
        ANY.onProgress(sizes::add),
        context -> {
          List.of(20, 30, 20, 14).forEach(context::found);
          return at(8);
        });

    assertThat(sizes).containsExactly(20L, 14L, 12L);
  }

  @Test
  void listenersThatThrowStopThePlannerWithoutBlamingIt() {
    RuntimeException failure = new IllegalStateException("listener");
    PlanOptions options =
        ANY.onProgress(
            _ -> {
              throw failure;
            });
    Function<PlanContext, long[]> planner =
        context -> {
          context.found(20);
          return context.shouldStop() ? at(8) : null;
        };

    assertThatThrownBy(() -> run(options, planner)).isSameAs(failure);
  }

  @Test
  void theTimeLimitAndAnInterruptEachSayStop() {
    PlanOptions forever = ANY.timeLimit(ChronoUnit.FOREVER.getDuration());
    Function<PlanContext, long[]> planner = context -> at(context.shouldStop() ? 10 : 8);

    assertThat(run(forever, planner).isOptimal()).isTrue();
    assertThat(run(ANY.timeLimit(Duration.ZERO), planner).isOptimal()).isFalse();
    Thread.currentThread().interrupt();
    PlanResult interrupted = run(forever, planner);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(interrupted.isOptimal()).isFalse();
  }

  @Test
  void optionsOutOfRangeAreRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> ANY.capacity(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> ANY.threads(0));
    assertThatIllegalArgumentException().isThrownBy(() -> ANY.threads(1025));
    assertThatIllegalArgumentException().isThrownBy(() -> ANY.workBudget(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> ANY.timeLimit(Duration.ofNanos(-1)));
  }

  private static long[] at(long secondOffset) {
    return new long[] {0, secondOffset};
  }

  private static long[] proving(long bound, PlanContext context) {
    context.provedAtLeast(bound);
    return at(10);
  }

  private static void blamed(Function<PlanContext, long[]> body, String fault) {
    assertThatExceptionOfType(PlannerException.class)
        .isThrownBy(() -> run(ANY, body))
        .withMessageStartingWith("planner 'acme'")
        .withMessageContaining(fault)
        .extracting(PlannerException::planner)
        .isEqualTo("acme");
  }

  private static PlanResult run(PlanOptions options, Function<PlanContext, long[]> body) {
    return Planning.run(new Scripted("acme", body), PAIR, options);
  }

  private record Scripted(String name, Function<PlanContext, long[]> body) implements Planner {
    @Override
    public long[] plan(Problem problem, PlanContext context) {
      return body.apply(context);
    }
  }
}
