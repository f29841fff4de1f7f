package dev.berth.core.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Request;
import org.junit.jupiter.api.Test;

class StateWordTest {
  @Test
  void theLargestSizeFitsBelowTheEpochInAHandle() {
    assertThat(StateWord.epoch(Request.MAX_SIZE)).isZero();
  }
}
