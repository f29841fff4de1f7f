package dev.berth.example.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CountPrimesIT {
  @Test
  void findsThePrimesBelowTwoMillion() {
    assertThat(CountPrimes.count(2)).isEqualTo(148_933);
  }
}
