package dev.berth.pools;

import dev.berth.spi.PoolStrategy;
import dev.berth.tck.StrategyTck;
import java.util.Map;

class BestFitInSmallUnitsTckTest extends StrategyTck {
  @Override
  protected PoolStrategy createStrategy() {
    return new BestFitStrategy();
  }

  @Override
  protected Map<String, String> options() {
    return Map.of("unit", "1MiB");
  }
}
