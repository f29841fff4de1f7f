/** The built-in pool strategies. */
module dev.berth.pools {
  requires dev.berth.api;
  requires static org.jspecify;
  requires static org.osgi.service.component.annotations;

  provides dev.berth.spi.PoolStrategy with
      dev.berth.pools.ExpandableStrategy,
      dev.berth.pools.BestFitStrategy,
      dev.berth.pools.FreeListStrategy,
      dev.berth.pools.LruStrategy,
      dev.berth.pools.DirectStrategy;
}
