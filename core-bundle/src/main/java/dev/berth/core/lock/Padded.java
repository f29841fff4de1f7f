package dev.berth.core.lock;

/**
 * Keeps a subclass's fields off the cache line of whatever the garbage collector puts before it.
 * Inheritance is the only way to order fields.
 */
abstract class Padded {
  /** Fills the gap after the header, where the JVM would put a field of the subclass. */
  int gap;

  long lead0;
  long lead1;
  long lead2;
  long lead3;
  long lead4;
  long lead5;
  long lead6;
}
