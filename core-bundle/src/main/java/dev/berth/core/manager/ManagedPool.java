package dev.berth.core.manager;

import dev.berth.Allocator;
import dev.berth.DeviceUnavailableException;
import dev.berth.MoveReport;
import dev.berth.core.account.Account;
import dev.berth.core.account.Ledger;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.buffer.Facts;
import dev.berth.core.device.Generation;
import dev.berth.core.inspect.LeakHunter;
import dev.berth.core.plugin.Registry;
import dev.berth.core.pool.Heap;
import dev.berth.core.pool.Issuer;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.pool.Settings;
import dev.berth.core.recovery.Steward;
import dev.berth.spi.RefCountListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** One pool with all its parts, as its manager runs it. Thread-safe. */
final class ManagedPool {
  private final PoolCore core;
  private final Steward steward;
  private final Registry registry;
  private final Runnable onClose;
  private final Issuer issuer;
  private final LeakHunter leakHunter;
  private final PoolHandle handle;

  /** The limit of each tenant so far, by path, so that none can shed its own by restarting. */
  private final Map<String, Long> imposedLimits = new ConcurrentHashMap<>();

  /** Whether the leak hunter is among the listeners. Written under this. */
  private volatile boolean hunting;

  ManagedPool(PoolCore core, Steward steward, Registry registry, Runnable onClose) {
    this.core = core;
    this.steward = steward;
    this.registry = registry;
    this.onClose = onClose;
    this.issuer = new Issuer(core);
    this.leakHunter = new LeakHunter(core);
    this.handle = new PoolHandle(this, core.ledger(), true);
  }

  PoolCore core() {
    return core;
  }

  Steward steward() {
    return steward;
  }

  Issuer issuer() {
    return issuer;
  }

  LeakHunter leakHunter() {
    return leakHunter;
  }

  /** Returns the owner's handle. */
  PoolHandle handle() {
    return handle;
  }

  void update(UnaryOperator<Settings> change) {
    core.update(change);
    updateListeners();
  }

  /** Sets an account's limit for an operator. */
  void impose(Account account, long limit) {
    if (account instanceof Ledger) {
      update(settings -> settings.withSpec(settings.spec().limit(limit)));
    } else {
      account.setLimit(limit);
      imposedLimits.replace(account.path(), limit);
    }
  }

  /** Opens a tenant's account, under the limit that was imposed on its last one. */
  Account openTenant(String name) {
    String path = core.name() + "/" + name;
    return core.ledger()
        .openChild(name, imposedLimits.computeIfAbsent(path, _ -> Allocator.UNLIMITED));
  }

  void reconsider(boolean mayReturn) {
    updateListeners();
    if (core.heaps().reconsider(mayReturn) || core.roster().hasOffDevice()) {
      steward.wake();
    }
  }

  MoveReport moveTo(String device) {
    List<String> allowed = core.settings().spec().devices();
    if (!allowed.contains(device)) {
      throw new IllegalArgumentException(
          "Pool %s may not use '%s'; it lists only %s"
              .formatted(core.name(), device, String.join(", ", allowed)));
    }
    Generation target = registry.device(device);
    if (target == null) {
      throw new DeviceUnavailableException(
          "Pool " + core.name() + " cannot move: " + device + " is drained or not registered");
    }
    target.requireNotLost();
    return steward.moveTo(target);
  }

  /** The housekeeper's turn. */
  void lookRound() {
    leakHunter.logNewLeaks();
    if (hunting != leakHunter.isNeeded()) {
      updateListeners(); // Sampling was switched off, and its watched buffers decide.
    }
    if (core.heaps().all().stream().anyMatch(Heap::needsTidying)) {
      steward.wake();
    }
  }

  /** Drops every count of the buffers of an account and those below it. */
  void reclaim(Account account) {
    core.enter();
    for (Allocation allocation : core.roster().all()) {
      Facts facts = allocation.facts();
      BufferHandle buffer =
          facts != null && facts.account().isWithin(account)
              ? allocation.handleTo(facts.id())
              : null;
      if (buffer != null) {
        buffer.revoke();
      }
    }
  }

  /** Closes an account of this pool; the ledger stands for the pool itself. */
  void close(Account account) {
    if (account.close()) {
      leakHunter.reportAtClose(account);
      if (account instanceof Ledger) {
        core.windDown();
        onClose.run();
      }
    }
  }

  void shutDown() {
    core.heaps().shutDown();
    close(core.ledger());
    if (core.isAccessible()) {
      for (Heap heap : core.heaps().all()) {
        heap.quarantine().awaitAll();
        heap.tidy();
      }
    }
  }

  private synchronized void updateListeners() {
    List<RefCountListener> listeners = new ArrayList<>(registry.listeners());
    hunting = leakHunter.isNeeded();
    if (hunting) {
      listeners.add(leakHunter);
    }
    core.observe(listeners, core.settings().spills());
  }
}
