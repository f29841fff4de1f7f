package dev.berth.pools;

import dev.berth.spi.PoolStrategy;
import dev.berth.tck.StrategyTck;

class FreeListTckTest extends StrategyTck {
  @Override
  protected PoolStrategy createStrategy() {
    return new FreeListStrategy();
  }
}
