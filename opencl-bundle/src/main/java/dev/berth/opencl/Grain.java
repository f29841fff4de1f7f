package dev.berth.opencl;

import java.util.Locale;

/** The choice between coarse-grained and fine-grained SVM, for devices that have both. */
enum Grain {
  /** Fine where the device works in host memory anyway; elsewhere it would cross the bus. */
  AUTO,
  COARSE,
  FINE;

  static final String PROPERTY = "dev.berth.opencl.grain";

  static Grain parse(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "auto", "" -> AUTO;
      case "coarse" -> COARSE;
      case "fine" -> FINE;
      default ->
          throw new IllegalArgumentException(
              PROPERTY + " is '" + text + "', but must be auto, coarse or fine");
    };
  }

  boolean isFineOn(Hardware hardware) {
    return hardware.hasFineGrain() && (this == FINE || (this == AUTO && hardware.usesHostMemory()));
  }
}
