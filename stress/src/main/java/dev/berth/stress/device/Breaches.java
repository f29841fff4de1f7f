package dev.berth.stress.device;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Calls that broke the plugin contract. They are kept, since the core may swallow the error. */
final class Breaches {
  private final List<String> seen = new CopyOnWriteArrayList<>();

  void require(boolean kept, String breach) {
    if (!kept) {
      throw note(breach);
    }
  }

  IllegalStateException note(String breach) {
    seen.add(breach + " (thread " + Thread.currentThread().getName() + ")");
    return new IllegalStateException("Broken contract: " + breach);
  }

  List<String> all() {
    return List.copyOf(seen);
  }
}
