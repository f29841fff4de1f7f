package dev.berth.core.lock;

/** Makes the core's background threads. */
public final class Daemons {
  private Daemons() {}

  /** Returns an unstarted daemon that keeps nothing of its creator, which may be a dying bundle. */
  public static Thread create(String name, Runnable work) {
    Thread thread =
        Thread.ofPlatform()
            .name("berth-" + name)
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(work);
    thread.setContextClassLoader(null);
    return thread;
  }
}
