package dev.berth.core.osgi;

import dev.berth.Pool;
import dev.berth.PoolSpec;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.osgi.framework.ServiceRegistration;

/**
 * Publishes pools. A service appears when its pool first has a device and a strategy, so that a
 * consumer can allocate as it activates, in any start order. It then stays while plugins come and
 * go, so that no swap restarts a consumer. Thread-safe.
 */
final class PoolServices {
  private final Tenants tenants;
  private final Map<String, Offer> offers = new ConcurrentHashMap<>();
  private final Queue<Offer> replaced = new ConcurrentLinkedQueue<>();

  PoolServices(Tenants tenants) {
    this.tenants = tenants;
  }

  /** Notes a pool for {@link #publish}, in place of a closed one of its name. Calls nothing. */
  void add(Pool pool) {
    offers.compute(
        pool.name(),
        (_, old) -> {
          if (old != null && old.pool.equals(pool)) {
            return old;
          }
          if (old != null) {
            replaced.add(old);
          }
          return new Offer(pool, new AtomicBoolean(), new CompletableFuture<>());
        });
  }

  void publish(Predicate<PoolSpec> usable) {
    for (Offer old = replaced.poll(); old != null; old = replaced.poll()) {
      old.withdraw();
    }
    offers.forEach(
        (name, offer) -> {
          if (!offer.taken.get()
              && usable.test(offer.pool.spec())
              && !offer.taken.getAndSet(true)) {
            offer.service.complete(
                tenants.publish(
                    Pool.class, tenant -> tenant.pool(name), Map.of("dev.berth.pool.name", name)));
          }
        });
  }

  void remove(String name) {
    Offer offer = offers.remove(name);
    if (offer != null) {
      offer.withdraw();
    }
  }

  void close() {
    List.copyOf(offers.keySet()).forEach(this::remove);
  }

  private record Offer(
      Pool pool, AtomicBoolean taken, CompletableFuture<ServiceRegistration<Pool>> service) {
    /** If another thread is just registering the service, that thread unregisters it. */
    void withdraw() {
      if (taken.getAndSet(true)) {
        var _ = service.thenAccept(ServiceRegistration::unregister);
      }
    }
  }
}
