package dev.berth.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.plan.Planner;
import dev.berth.plan.PlannerException;
import dev.berth.tck.FlawedPlanner.Flaw;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Passes the suite with a sound planner, and shows that each of its tests can fail. */
class PlannerTckTest extends PlannerTck {
  @Override
  protected Planner createPlanner() {
    return new FlawedPlanner(Flaw.NONE);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void eachFlawIsCaught(Flaw flaw) throws NoSuchMethodException {
    Method test = PlannerTck.class.getDeclaredMethod(flaw.caughtBy);

    assertThatThrownBy(() -> test.invoke(suiteFor(flaw)))
        .cause()
        .isInstanceOfAny(AssertionError.class, PlannerException.class);
  }

  @Test
  void eachTestHasItsFlaw() {
    assertThat(PlannerTck.class.getDeclaredMethods())
        .filteredOn(method -> method.isAnnotationPresent(Test.class))
        .extracting(Method::getName)
        .isSubsetOf(Arrays.stream(Flaw.values()).map(flaw -> flaw.caughtBy).toList());
  }

  private static PlannerTck suiteFor(Flaw flaw) {
    return new PlannerTck() {
      @Override
      protected Planner createPlanner() {
        return new FlawedPlanner(flaw);
      }

      @Override
      protected boolean isExact() {
        return flaw == Flaw.IS_NOT_EXACT;
      }

      @Override
      protected Duration patience() {
        return flaw == Flaw.IGNORES_THE_CLOCK ? Duration.ofMillis(300) : super.patience();
      }
    };
  }
}
