package dev.berth.stress.soak;

/** One thread's part in a soak. Whatever it throws fails the soak. */
interface Actor {
  /** Does one thing. */
  void step();

  /** Checks and gives back what it holds, after every actor's last step. */
  void finish();
}
