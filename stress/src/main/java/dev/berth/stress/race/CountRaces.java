package dev.berth.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.berth.Pin;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/**
 * Races for the count and the pins in a buffer's state word. An outcome that is not listed fails.
 */
public final class CountRaces {
  private CountRaces() {}

  /** A count never rises from 0, not even once the block serves another buffer. */
  @JCStressTest
  @Outcome(id = "refused, last, 0 live", expect = ACCEPTABLE, desc = "The release came first.")
  @Outcome(
      id = "own, (not )?last, 0 live",
      expect = ACCEPTABLE,
      desc = "The retain kept the bytes.")
  @State
  public static class RetainAgainstLastRelease {
    private final Prize prize = new Prize();

    @Actor
    public void retain(LLL_Result result) {
      result.r1 = Prize.attempt(prize::retainAndRead);
    }

    @Actor
    public void releaseAndReuse(LLL_Result result) {
      result.r2 = Prize.attempt(prize::release);
      prize.successor().close();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = prize.books();
    }
  }

  /** Of two releases of one count, one frees and the other throws. */
  @JCStressTest
  @Outcome(id = "last, refused, 0 live", expect = ACCEPTABLE, desc = "The first thread freed it.")
  @Outcome(id = "refused, last, 0 live", expect = ACCEPTABLE, desc = "The second thread freed it.")
  @State
  public static class ReleaseAgainstRelease {
    private final Prize prize = new Prize();

    @Actor
    public void release(LLL_Result result) {
      result.r1 = Prize.attempt(prize::release);
    }

    @Actor
    public void releaseAndReuse(LLL_Result result) {
      result.r2 = Prize.attempt(prize::release);
      prize.successor().close();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = prize.books();
    }
  }

  /** A pin is refused, or keeps the bytes from the next buffer. */
  @JCStressTest
  @Outcome(id = "refused, last, 0 live", expect = ACCEPTABLE, desc = "The release came first.")
  @Outcome(id = "own, last, 0 live", expect = ACCEPTABLE, desc = "The pin kept the bytes.")
  @State
  public static class PinAgainstLastRelease {
    private final Prize prize = new Prize();

    @Actor
    public void pin(LLL_Result result) {
      result.r1 = Prize.attempt(prize::pinAndRead);
    }

    @Actor
    public void releaseAndReuse(LLL_Result result) {
      result.r2 = Prize.attempt(prize::release);
      prize.successor().close();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = prize.books();
    }
  }

  /** Whoever leaves last frees, once. */
  @JCStressTest
  @Outcome(id = "unpinned, last, 0 live", expect = ACCEPTABLE, desc = "One of the two freed it.")
  @State
  public static class UnpinAgainstLastRelease {
    private final Prize prize = new Prize();
    private final Pin pin = prize.buffer.pin();

    @Actor
    public void unpin(LLL_Result result) {
      pin.close();
      result.r1 = "unpinned";
    }

    @Actor
    public void release(LLL_Result result) {
      result.r2 = Prize.attempt(prize::release);
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = prize.books();
    }
  }

  /** A clear drops every count, also one that is being added. */
  @JCStressTest
  @Outcome(id = "refused, 0, 0 live", expect = ACCEPTABLE, desc = "The clear came first.")
  @Outcome(
      id = "count [02], 0, 0 live",
      expect = ACCEPTABLE,
      desc = "The clear dropped both counts.")
  @State
  public static class RetainAgainstClear {
    private final Prize prize = new Prize();

    @Actor
    public void retain(LLL_Result result) {
      result.r1 = Prize.attempt(() -> "count " + prize.buffer.retain().refCount());
    }

    @Actor
    public void clear(LLL_Result result) {
      prize.buffer.revoke();
      result.r2 = prize.buffer.refCount();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = prize.books();
    }
  }

  /** Pinned bytes outlive a clear. */
  @JCStressTest
  @Outcome(id = "refused, 0, 0 live", expect = ACCEPTABLE, desc = "The clear came first.")
  @Outcome(id = "own, 0, 0 live", expect = ACCEPTABLE, desc = "The pin kept the bytes.")
  @State
  public static class PinAgainstClear {
    private final Prize prize = new Prize();

    @Actor
    public void pin(LLL_Result result) {
      result.r1 = Prize.attempt(prize::pinAndRead);
    }

    @Actor
    public void clearAndReuse(LLL_Result result) {
      prize.buffer.revoke();
      prize.successor().close();
      result.r2 = prize.buffer.refCount();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = prize.books();
    }
  }
}
