package dev.berth.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.berth.Pin;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Races between a move and the users of a buffer. An outcome that is not listed fails. */
public final class MoveRaces {
  private MoveRaces() {}

  /** A write is never left behind in the old place. */
  @JCStressTest
  @Outcome(id = "written, moved, 0 live", expect = ACCEPTABLE, desc = "One waited for the other.")
  @Outcome(
      id = "written, skipped, 0 live",
      expect = ACCEPTABLE,
      desc = "The mover found the write under way.")
  @State
  public static class WriteAgainstMove {
    private final Prize prize = new Prize();

    @Actor
    public void write() {
      prize.buffer.write(0, Prize.written());
    }

    @Actor
    public void move(LLL_Result result) {
      result.r2 = prize.move();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r1 = prize.read();
      prize.buffer.close();
      result.r3 = prize.books();
    }
  }

  /** Pinned bytes stay put, so a store through the pin is kept. */
  @JCStressTest
  @Outcome(
      id = "written, moved, 0 live",
      expect = ACCEPTABLE,
      desc = "The pin came before or after the move.")
  @Outcome(
      id = "written, skipped, 0 live",
      expect = ACCEPTABLE,
      desc = "The mover found it pinned.")
  @State
  public static class PinAgainstMove {
    private final Prize prize = new Prize();

    @Actor
    public void storeUnderPin() {
      try (Pin pin = prize.buffer.pin()) {
        pin.segment().copyFrom(Prize.written());
      }
    }

    @Actor
    public void move(LLL_Result result) {
      result.r2 = prize.move();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r1 = prize.read();
      prize.buffer.close();
      result.r3 = prize.books();
    }
  }

  /** A buffer that is released as it moves is freed once. */
  @JCStressTest
  @Outcome(id = "last, moved, 0 live", expect = ACCEPTABLE, desc = "The mover had its claim first.")
  @Outcome(id = "last, skipped, 0 live", expect = ACCEPTABLE, desc = "The release came first.")
  @State
  public static class LastReleaseAgainstMove {
    private final Prize prize = new Prize();

    @Actor
    public void release(LLL_Result result) {
      result.r1 = Prize.attempt(prize::release);
    }

    @Actor
    public void move(LLL_Result result) {
      result.r2 = prize.move();
    }

    @Arbiter
    public void audit(LLL_Result result) {
      result.r3 = prize.books();
    }
  }
}
