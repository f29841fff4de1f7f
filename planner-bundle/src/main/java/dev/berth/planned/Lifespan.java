package dev.berth.planned;

/** How long a request's contents must be kept. A pass is one run through the steps. */
public enum Lifespan {
  /** Within each step that uses it, like scratch space. Between them others may have its bytes. */
  STEP,
  /** From its start to its end in each pass, like an activation. */
  PASS,
  /** From pass to pass, like a weight. Unless it is streamed, it shares its bytes with nothing. */
  MODEL
}
