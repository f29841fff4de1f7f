package dev.berth.trace.replay;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolStats;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.trace.event.Trace;
import dev.berth.trace.sim.SimDevice;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One replay of a trace, on the calling thread. */
public final class Replay {
  private static final int EVENTS_PER_REPORT = 256;

  /** What a live buffer takes of the heap: its handle, its pin and the strategy's books. */
  private static final int LIVE_BUFFER_BYTES = 400;

  /** The same, with its place in the picture and in the snapshot of the peak. */
  private static final int DRAWN_BUFFER_BYTES = 700;

  /** The least that a trace takes for an event; its reader has charged the exact amount. */
  private static final int EVENT_BYTES = 2;

  private final Trace trace;
  private final ReplaySpec spec;
  private final Pool pool;
  private final @Nullable Patterns patterns;
  private final LongConsumer progress;

  /** The live buffers by slot; null for a slot that is free, or whose allocation failed. */
  private final List<@Nullable Held> held = new ArrayList<>();

  private long eventsDone;
  private long failed;
  private long corrupt;
  private @Nullable String firstFailure;

  /** {@code seed} is the number of the allocation's event, counted through all rounds. */
  private record Held(Buffer buffer, @Nullable Pin pin, long seed) {}

  private Replay(
      Trace trace, ReplaySpec spec, Pool pool, @Nullable Patterns patterns, LongConsumer progress) {
    this.trace = trace;
    this.spec = spec;
    this.pool = pool;
    this.patterns = patterns;
    this.progress = progress;
  }

  /**
   * Replays a trace in a manager of its own, which has the devices and strategies of {@code host}.
   * An allocation that fails is counted, and the replay goes on. All memory is returned, however it
   * ends.
   *
   * @param progress told now and then how many events are done, through all rounds; it may throw to
   *     end the replay
   * @throws IllegalArgumentException if the device, the strategy or an option is unknown
   */
  public static Run run(Admin host, Trace trace, ReplaySpec spec, LongConsumer progress) {
    var sim = new SimDevice(simCapacity(trace));
    try (MemoryManager memory = host.isolate(ManagerSpec.empty().with(sim));
        Pool pool = memory.createPool(spec.poolSpec());
        Arena scratch = Arena.ofConfined()) {
      Patterns patterns = spec.verify() ? new Patterns(scratch) : null;
      return new Replay(trace, spec, pool, patterns, progress).runRounds();
    }
  }

  /** Estimates the Java heap of a replay and its trace, so that it can be refused beforehand. */
  public static long heapBytes(Trace trace, ReplaySpec spec) {
    long each = spec.history() ? DRAWN_BUFFER_BYTES : LIVE_BUFFER_BYTES;
    return trace.mostLive() * each + trace.events() * EVENT_BYTES;
  }

  /** Ample for the most wasteful strategy, yet not so vast that its page tables would be. */
  private static long simCapacity(Trace trace) {
    long peak = Math.min(trace.peak().liveBytes(), 1L << 44);
    return Math.max(1L << 40, Long.highestOneBit(peak) * 32);
  }

  private Run runRounds() {
    Observer observer = spec.history() ? new Observer(trace, pool) : null;
    long start = System.nanoTime();
    try {
      long callsBefore = 0;
      for (int round = 0; round < spec.rounds(); round++) {
        releaseAll(true);
        callsBefore = pool.stats().deviceCalls();
        runRound(round == 0 ? observer : null);
      }
      PoolStats stats = pool.stats();
      Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
      releaseAll(true);
      return new Run(
          spec.strategy(),
          spec.device(),
          stats.peakReservedBytes(),
          stats.deviceCalls(),
          stats.deviceCalls() - callsBefore,
          failed,
          stats.movedBuffers(),
          corrupt,
          elapsed,
          Optional.ofNullable(firstFailure),
          Optional.ofNullable(observer).map(Observer::history));
    } finally {
      releaseAll(false);
    }
  }

  private void runRound(@Nullable Observer observer) {
    for (Trace.Cursor at = trace.cursor(); at.next(); ) {
      Buffer allocated = null;
      if (at.isAllocation()) {
        allocated = allocate(at);
      } else {
        release(at.slot(), true);
      }
      if (observer != null) {
        observer.after(at, allocated);
      }
      if (++eventsDone % EVENTS_PER_REPORT == 0) {
        progress.accept(eventsDone);
      }
    }
  }

  private @Nullable Buffer allocate(Trace.Cursor at) {
    if (at.slot() == held.size()) {
      held.add(null);
    }
    Buffer buffer;
    try {
      buffer = pool.allocate(at.size());
    } catch (OutOfDeviceMemoryException refusal) {
      if (failed++ == 0) {
        firstFailure = "event " + (at.event() + 1) + ": " + refusal.getMessage();
      }
      return null;
    }
    held.set(at.slot(), new Held(buffer, spec.movable() ? null : buffer.pin(), eventsDone));
    if (patterns != null) {
      patterns.write(buffer, eventsDone);
    }
    return buffer;
  }

  private void releaseAll(boolean check) {
    for (int slot = 0; slot < held.size(); slot++) {
      release(slot, check);
    }
  }

  private void release(int slot, boolean check) {
    Held live = held.get(slot);
    if (live == null) {
      return;
    }
    if (check && patterns != null && !patterns.isIntact(live.buffer(), live.seed())) {
      corrupt++;
    }
    held.set(slot, null);
    if (live.pin() != null) {
      live.pin().close();
    }
    live.buffer().release();
  }
}
