package dev.berth.core.inspect;

import dev.berth.AllocatorStats;
import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.Sizes;
import dev.berth.admin.Leak;
import dev.berth.core.account.Account;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.buffer.Facts;
import dev.berth.core.buffer.History;
import dev.berth.core.pool.PoolCore;
import dev.berth.core.pool.Settings;
import dev.berth.core.report.Log;
import dev.berth.spi.RefCountListener;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Watches some or all of a pool's buffers, and notices those whose handle is collected before their
 * last release. It frees nothing: the address may still be in use. Thread-safe.
 */
public final class LeakHunter implements RefCountListener {
  private static final int BUFFERS_LISTED = 10;

  private final PoolCore pool;
  private final Map<Long, Watch> watches = new ConcurrentHashMap<>();
  private final ReferenceQueue<Buffer> collected = new ReferenceQueue<>();

  private static final class Watch extends WeakReference<Buffer> {
    private final Allocation allocation;
    private final long id;
    private final History history = new History();

    Watch(BufferHandle handle, long id, ReferenceQueue<Buffer> queue) {
      super(handle, queue);
      this.allocation = handle.allocation();
      this.id = id;
    }

    Optional<Leak> leak() {
      Facts facts = refersTo(null) ? allocation.facts() : null;
      return facts != null && facts.id() == id && facts.refCount() > 0
          ? Optional.of(new Found(facts, history.toString()))
          : Optional.empty();
    }
  }

  private record Found(BufferInfo buffer, String history) implements Leak {
    @Override
    public String toString() {
      return buffer + " was " + history;
    }
  }

  /** Creates the hunter of a pool; the pool's settings say what it watches. */
  public LeakHunter(PoolCore pool) {
    this.pool = pool;
  }

  /** Returns whether it has any reason to hear events. */
  public boolean isNeeded() {
    return pool.settings().debug() || pool.settings().leakSampling() > 0 || !watches.isEmpty();
  }

  @Override
  public void changed(Event event) {
    switch (event.change()) {
      case ALLOCATED -> maybeWatch(event);
      case RETAINED -> note(event, "retained");
      case RELEASED -> note(event, "released");
      case FREED -> watches.remove(event.id());
      case REFUSED -> {}
    }
  }

  /** Returns the leaks found so far, by id. */
  public List<Leak> leaks() {
    return watches.values().stream()
        .flatMap(watch -> watch.leak().stream())
        .sorted(Comparator.comparingLong(leak -> leak.buffer().id()))
        .toList();
  }

  /** Logs the leaks found since the last call. */
  public void logNewLeaks() {
    while (collected.poll() instanceof Watch watch) {
      watch
          .leak()
          .ifPresentOrElse(
              leak -> Log.warn("Leak: a handle was dropped without release. " + leak),
              () -> watches.remove(watch.id));
    }
  }

  /** Logs what a closed account still holds. */
  public void reportAtClose(Account account) {
    AllocatorStats books = account.stats();
    if (books.liveBuffers() == 0) {
      return;
    }
    List<Facts> buffers = pool.isAccessible() ? Snapshot.buffersOf(pool, account) : List.of();
    StringJoiner report = new StringJoiner("\n  ");
    report.add(
        "%s closed with %d buffer(s) still out (%s); they stay valid until released."
            .formatted(account.path(), books.liveBuffers(), Sizes.format(books.liveBytes())));

    buffers.stream()
        .sorted(Comparator.comparingLong(Facts::size).reversed())
        .limit(BUFFERS_LISTED)
        .forEach(buffer -> report.add(describe(buffer)));
    if (buffers.size() > BUFFERS_LISTED) {
      report.add("and " + (buffers.size() - BUFFERS_LISTED) + " smaller ones");
    }
    Log.warn(report.toString());
  }

  private String describe(Facts buffer) {
    Watch watch = watches.get(buffer.id());
    return watch == null ? buffer.toString() : buffer + " was " + watch.history;
  }

  private void maybeWatch(Event event) {
    Settings settings = pool.settings();
    int oneIn = settings.debug() ? 1 : settings.leakSampling();
    if (oneIn > 0
        && ThreadLocalRandom.current().nextInt(oneIn) == 0
        && event.buffer().orElse(null) instanceof BufferHandle handle) {
      Watch watch = new Watch(handle, event.id(), collected);
      watches.put(event.id(), watch);
      if (settings.debug()) {
        handle.allocation().attach(watch.history);
      }
    }
  }

  private void note(Event event, String what) {
    Watch watch = pool.settings().debug() ? watches.get(event.id()) : null;
    if (watch != null) {
      watch.history.add(what + " to a count of " + event.refCount());
    }
  }
}
