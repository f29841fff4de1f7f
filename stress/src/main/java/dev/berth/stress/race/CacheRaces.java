package dev.berth.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.berth.Buffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/**
 * Races between the caches of small blocks and the end of their heap. An outcome that is not listed
 * fails.
 */
public final class CacheRaces {
  private CacheRaces() {}

  /** A late release must not put old memory back in a cache. */
  @JCStressTest
  @Outcome(id = "released, drained, nothing", expect = ACCEPTABLE, desc = "The heap closed.")
  @State
  public static class ReleaseAgainstDrain {
    private final WarmPool warm = new WarmPool();
    private final Buffer buffer = warm.allocate();

    @Actor
    public void release(LLL_Result result) {
      buffer.close();
      result.r1 = "released";
    }

    @Actor
    public void drain(LLL_Result result) {
      warm.drain();
      result.r2 = "drained";
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = warm.leftovers();
    }
  }

  /** A late request gets a sound block or none, and hides no other from the flush. */
  @JCStressTest
  @Outcome(id = "served, drained, nothing", expect = ACCEPTABLE, desc = "The request came first.")
  @Outcome(id = "refused, drained, nothing", expect = ACCEPTABLE, desc = "The drain came first.")
  @State
  public static class AllocateAgainstDrain {
    private final WarmPool warm = new WarmPool();

    @Actor
    public void allocate(LLL_Result result) {
      result.r1 = Prize.attempt(warm::useOne);
    }

    @Actor
    public void drain(LLL_Result result) {
      warm.drain();
      result.r2 = "drained";
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = warm.leftovers();
    }
  }

  /** A pool that closes under a request still gives all its memory back. */
  @JCStressTest
  @Outcome(id = "served, closed, nothing", expect = ACCEPTABLE, desc = "The request came first.")
  @Outcome(id = "refused, closed, nothing", expect = ACCEPTABLE, desc = "The close came first.")
  @State
  public static class AllocateAgainstClose {
    private final WarmPool warm = new WarmPool();

    @Actor
    public void allocate(LLL_Result result) {
      result.r1 = Prize.attempt(warm::useOne);
    }

    @Actor
    public void close(LLL_Result result) {
      warm.close();
      result.r2 = "closed";
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = warm.leftovers();
    }
  }
}
