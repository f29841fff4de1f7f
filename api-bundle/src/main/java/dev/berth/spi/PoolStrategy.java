package dev.berth.spi;

import dev.berth.PoolSpec;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A policy for placing buffers. Any thread may call any method. */
@ConsumerType
public interface PoolStrategy {
  /** Returns the name that {@link PoolSpec#strategy(String)} chooses it by. */
  String name();

  /** Returns a line about the policy, for listings. */
  default String description() {
    return "";
  }

  /** Returns the ranking that applies where no {@code service.ranking} does. */
  default int ranking() {
    return 0;
  }

  /** Returns the options that it understands. The core checks a pool's settings against them. */
  default List<Option<?>> options() {
    return List.of();
  }

  /** Creates the placer for one pool on one generation of a device. The core closes it. */
  Placer create(PlacerContext context);
}
