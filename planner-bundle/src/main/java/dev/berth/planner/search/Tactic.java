package dev.berth.planner.search;

/** One way to improve the {@link Incumbent}. It belongs to one thread, and works in turns. */
interface Tactic {
  /** Does a little work, always charging some to the thread's budget. */
  void takeTurn();

  /** Returns whether there is nothing left to try. Most tactics can go on for ever. */
  default boolean isFinished() {
    return false;
  }
}
