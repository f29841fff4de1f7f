package dev.berth.core.recovery;

import dev.berth.PressureListener;
import dev.berth.core.pool.PoolCore;
import java.util.List;

/** What recovery needs from the manager. */
public interface Neighbours {
  /** Returns every pool, closed ones that still hold memory included. */
  List<PoolCore> pools();

  /** Returns the application's last resorts. */
  List<PressureListener> pressureListeners();
}
