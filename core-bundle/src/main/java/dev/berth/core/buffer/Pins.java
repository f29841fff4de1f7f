package dev.berth.core.buffer;

import dev.berth.Pin;
import dev.berth.PinGroup;
import java.util.List;

/**
 * Pins that close together.
 *
 * @param pins the pins, in order
 */
public record Pins(List<Pin> pins) implements PinGroup {
  /** Copies the list. */
  public Pins {
    pins = List.copyOf(pins);
  }

  /** Closes every pin, and then throws the first failure with the others suppressed. */
  @Override
  public void close() {
    RuntimeException first = null;
    for (Pin pin : pins) {
      try {
        pin.close();
      } catch (RuntimeException e) {
        if (first == null) {
          first = e;
        } else {
          first.addSuppressed(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
