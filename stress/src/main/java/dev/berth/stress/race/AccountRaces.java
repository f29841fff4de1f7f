package dev.berth.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.berth.AllocatorStats;
import dev.berth.core.account.ChildAccount;
import dev.berth.core.account.Ledger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * Races in the books of a child account, which gain lanes as threads meet. An outcome that is not
 * listed fails.
 */
public final class AccountRaces {
  private static final int LIMIT = 100;

  private AccountRaces() {}

  /** The room for one buffer goes to one thread, though it lies in a lane as credit. */
  @JCStressTest
  @Outcome(id = "served, refused, 100 of 100", expect = ACCEPTABLE, desc = "The first won.")
  @Outcome(id = "refused, served, 100 of 100", expect = ACCEPTABLE, desc = "The second won.")
  @State
  public static class ChargeAgainstCharge {
    private final Ledger ledger = new Ledger("pool", LIMIT);
    private final ChildAccount child = ledger.openChild("child", LIMIT);

    /** Leaves the whole limit as credit. */
    public ChargeAgainstCharge() {
      ChildAccount.charge(child, ledger, LIMIT);
      ChildAccount.credit(child, ledger, LIMIT);
    }

    @Actor
    public void first(LLL_Result result) {
      result.r1 = charge();
    }

    @Actor
    public void second(LLL_Result result) {
      result.r2 = charge();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      AllocatorStats books = child.stats();
      result.r3 = books.liveBytes() + " of " + books.peakLiveBytes();
    }

    private String charge() {
      return ChildAccount.charge(child, ledger, LIMIT) == null ? "served" : "refused";
    }
  }

  /** Whichever comes second takes the account off its parent's list. */
  @JCStressTest
  @Outcome(id = "0 listed", expect = ACCEPTABLE, desc = "The account is forgotten.")
  @State
  public static class LastReleaseAgainstClose {
    private final Ledger ledger = new Ledger("pool", LIMIT);
    private final ChildAccount child = ledger.openChild("child", LIMIT);

    /** Leaves one buffer out. */
    public LastReleaseAgainstClose() {
      ChildAccount.charge(child, ledger, LIMIT);
    }

    @Actor
    public void release() {
      ChildAccount.credit(child, ledger, LIMIT);
    }

    @Actor
    public void close() {
      child.close();
    }

    @Arbiter
    public void audit(L_Result result) {
      result.r1 = ledger.children().size() + " listed";
    }
  }
}
