package dev.berth.core.buffer;

import dev.berth.core.report.Log;
import dev.berth.spi.RefCountListener;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The listeners to one pool's counts. Thread-safe. */
public final class Audience {
  private volatile @Nullable List<RefCountListener> listeners;

  /** Creates an empty audience. */
  public Audience() {}

  /** Replaces the listeners. */
  public void set(List<RefCountListener> listeners) {
    this.listeners = listeners.isEmpty() ? null : List.copyOf(listeners);
  }

  /** Returns whether an event is worth creating. */
  public boolean isPresent() {
    return listeners != null;
  }

  /** Tells every listener. No lock may be held. */
  public void tell(RefCountListener.Event event) {
    List<RefCountListener> present = listeners;
    if (present != null) {
      for (RefCountListener listener : present) {
        Log.shield(listener, () -> listener.changed(event));
      }
    }
  }
}
