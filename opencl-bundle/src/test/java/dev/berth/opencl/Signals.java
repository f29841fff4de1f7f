package dev.berth.opencl;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** The JVM finds these faults through signals, whose handlers PoCL replaces. */
final class Signals {
  private Signals() {}

  static void assertJavaHandlesItsFaults() {
    int[][] arrays = {new int[1], null};
    assertThatThrownBy(() -> arrays[0][0] = 7 / arrays[0][0])
        .isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(() -> arrays[0][0] = arrays[1].length)
        .isInstanceOf(NullPointerException.class);
  }
}
