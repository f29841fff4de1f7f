package dev.berth.core.buffer;

import dev.berth.Allocator;
import dev.berth.core.report.Log;
import dev.berth.spi.RefCountListener;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a buffer needs from its pool. Thread-safe. It is a class so that the checks on every call
 * are reads of its fields.
 */
public abstract class Home {
  private final String name;
  private final @Nullable Thread soleUser;
  private volatile List<RefCountListener> listeners = List.of();
  private volatile boolean tracksUse;
  private volatile boolean plain;
  private volatile boolean choresDue;

  /** Orders uses in a pool that tracks them. Racing threads may lose a tick, which is harmless. */
  private long clock;

  /** Creates a home for every thread, or for one. */
  protected Home(String name, @Nullable Thread soleUser) {
    this.name = name;
    this.soleUser = soleUser;
  }

  /** Returns the pool's name. */
  public final String name() {
    return name;
  }

  /** Returns the only thread that may use a confined pool. */
  public final @Nullable Thread soleUser() {
    return soleUser;
  }

  /** Returns whether a call need not check its thread, note the time or tell anyone. */
  public final boolean isPlain() {
    return plain;
  }

  /** Sets who listens to the counts, and whether to note when each buffer is used. */
  public final synchronized void observe(List<RefCountListener> listeners, boolean tracksUse) {
    this.listeners = List.copyOf(listeners);
    this.tracksUse = tracksUse;
    this.plain = soleUser == null && !tracksUse && listeners.isEmpty();
  }

  /**
   * Starts a call of the application: checks the thread of a confined pool, and does its chores.
   */
  public final void enter() {
    if (soleUser != null) {
      if (!soleUser.equals(Thread.currentThread())) {
        throw new WrongThreadException(
            "Pool " + name + " is confined to thread " + soleUser.getName());
      }
      if (choresDue) {
        choresDue = false;
        doChores();
      }
    }
  }

  /** Has the thread of a confined pool do the background's work on its next call. */
  public final void requestChores() {
    choresDue = true;
  }

  /** Returns whether an event is worth creating. */
  public final boolean isHeard() {
    return !plain && !listeners.isEmpty();
  }

  /** Tells every listener. No lock may be held. */
  public final void tell(RefCountListener.Event event) {
    for (RefCountListener listener : listeners) {
      try {
        listener.changed(event);
      } catch (RuntimeException | LinkageError | AssertionError e) {
        Log.listenerThrew(listener, e);
      }
    }
  }

  final boolean tracksUse() {
    return tracksUse;
  }

  final long tick() {
    return ++clock;
  }

  /** Takes a vacant allocation off the books, and its memory back. Never throws. */
  public abstract void free(Allocation allocation);

  /** Like {@link #free}, but leaves child accounts and listeners alone. */
  public abstract void recycle(Allocation allocation);

  /** Takes a buffer off the books that was released during a move. Never throws. */
  public abstract void writeOff(Allocation allocation);

  /** Takes back the memory of a vacant allocation that is on no books. Never throws. */
  public abstract void dispose(Allocation allocation);

  /** Makes the move that the allocation is wanted for, if that is possible now. Never throws. */
  public abstract void settle(Allocation allocation);

  /** Brings a spilled buffer back and leaves one pin on its allocation, or throws. */
  public abstract void restoreAndPin(BufferHandle buffer);

  /** Moves a pinned allocation to the allocator's books, or throws. */
  public abstract void transfer(Allocation allocation, Allocator target);

  /** Does what the background would, on the thread of a confined pool. Never throws. */
  protected abstract void doChores();
}
