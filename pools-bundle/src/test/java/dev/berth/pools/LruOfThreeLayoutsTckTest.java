package dev.berth.pools;

import dev.berth.spi.PoolStrategy;
import dev.berth.tck.StrategyTck;
import java.util.Map;

class LruOfThreeLayoutsTckTest extends StrategyTck {
  @Override
  protected PoolStrategy createStrategy() {
    return new LruStrategy();
  }

  @Override
  protected Map<String, String> options() {
    return Map.of("layouts", "3");
  }
}
