package dev.berth.stress.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.stress.device.Call;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EveryCallFailsTest {
  static List<Rig.Setup> setups() {
    return Rig.Setup.all();
  }

  @Test
  void theTourMakesEveryKindOfDeviceCall() {
    Set<Call> made = ConcurrentHashMap.newKeySet();
    for (Rig.Setup setup : setups()) {
      try (Rig rig = new Rig(setup)) {
        rig.faults.failWhen(
            call -> {
              made.add(call);
              return false;
            });
        new Tour(rig).run();
      }
    }
    assertThat(made).containsExactlyInAnyOrder(Call.values());
  }

  @ParameterizedTest
  @MethodSource("setups")
  void failingAnyOneCallLosesNoByteAndLeaksNothing(Rig.Setup setup) {
    int n = 1;
    while (tourFailingCall(setup, n)) {
      n++;
    }
    System.out.println(setup + ": failed each of " + (n - 1) + " device calls");
  }

  /** Returns false if the tour, with its clean-up, makes fewer than {@code n} calls. */
  private static boolean tourFailingCall(Rig.Setup setup, int n) {
    AtomicInteger calls = new AtomicInteger();
    AtomicReference<Call> failed = new AtomicReference<>();
    try (Rig rig = new Rig(setup)) {
      rig.faults.failWhen(call -> calls.incrementAndGet() == n && failed.compareAndSet(null, call));
      new Tour(rig).run();
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(setup + ", with a fault in call " + n + ", " + failed.get(), e);
    }
    return failed.get() != null;
  }
}
