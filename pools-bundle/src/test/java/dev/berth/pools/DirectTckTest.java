package dev.berth.pools;

import dev.berth.spi.PoolStrategy;
import dev.berth.tck.StrategyTck;

class DirectTckTest extends StrategyTck {
  @Override
  protected PoolStrategy createStrategy() {
    return new DirectStrategy();
  }
}
