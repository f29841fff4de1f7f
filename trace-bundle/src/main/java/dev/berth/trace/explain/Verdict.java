package dev.berth.trace.explain;

/** Why a request failed. */
public enum Verdict {
  /** Too few bytes were free, however they lay. */
  FULL("full"),
  /** Enough bytes were free, but not in one piece. */
  FRAGMENTED("fragmented"),
  /** It needed blocks that the program had let go, but that a stream was still using. */
  WAITING_ON_FREES("waiting on frees");

  private final String words;

  Verdict(String words) {
    this.words = words;
  }

  /** Returns the verdict as the console shows it. */
  @Override
  public String toString() {
    return words;
  }
}
