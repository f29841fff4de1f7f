package dev.berth.pools;

import dev.berth.spi.Option;
import dev.berth.spi.PoolStrategy;
import java.util.List;

/** A strategy's name, description and options. Immutable. */
abstract class BuiltInStrategy implements PoolStrategy {
  private final String name;
  private final String description;
  private final List<Option<?>> options;

  BuiltInStrategy(String name, String description, Option<?>... options) {
    this.name = name;
    this.description = description;
    this.options = List.of(options);
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String description() {
    return description;
  }

  @Override
  public final List<Option<?>> options() {
    return options;
  }
}
