package dev.berth.pools.osgi;

import dev.berth.pools.BestFitStrategy;
import dev.berth.pools.DirectStrategy;
import dev.berth.pools.ExpandableStrategy;
import dev.berth.pools.FreeListStrategy;
import dev.berth.pools.LruStrategy;
import dev.berth.spi.PoolStrategy;
import org.osgi.service.component.annotations.Component;

/** One component for each strategy, so that each can be ranked or disabled on its own. */
public final class Components {
  private Components() {}

  /** Publishes {@code expandable}. */
  @Component(name = "dev.berth.pools.expandable", service = PoolStrategy.class, immediate = true)
  public static final class Expandable extends ExpandableStrategy {}

  /** Publishes {@code best-fit}. */
  @Component(name = "dev.berth.pools.best-fit", service = PoolStrategy.class, immediate = true)
  public static final class BestFit extends BestFitStrategy {}

  /** Publishes {@code free-list}. */
  @Component(name = "dev.berth.pools.free-list", service = PoolStrategy.class, immediate = true)
  public static final class FreeList extends FreeListStrategy {}

  /** Publishes {@code lru}. */
  @Component(name = "dev.berth.pools.lru", service = PoolStrategy.class, immediate = true)
  public static final class Lru extends LruStrategy {}

  /** Publishes {@code direct}. */
  @Component(name = "dev.berth.pools.direct", service = PoolStrategy.class, immediate = true)
  public static final class Direct extends DirectStrategy {}
}
