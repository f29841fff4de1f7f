package dev.berth.trace.record;

import dev.berth.admin.Admin;
import dev.berth.trace.file.BadFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The recordings under way in a container, at most one for each pool. Any thread may call it.
 * Closing it completes them all.
 */
public final class Recordings implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Recordings.class.getName());

  private final Admin admin;
  private final Map<String, Recording> byPool = new ConcurrentHashMap<>();

  /** Records pools of the manager that {@code admin} belongs to. */
  public Recordings(Admin admin) {
    this.admin = admin;
  }

  /**
   * Starts recording a pool, which need not exist yet.
   *
   * @throws IllegalArgumentException if the pool or the file is in a recording already, or the file
   *     cannot be written
   */
  public synchronized Recording start(String pool, Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    for (Recording other : byPool.values()) {
      if (other.pool().equals(pool) || other.file().equals(absolute.toString())) {
        throw new IllegalArgumentException(
            "pool " + other.pool() + " is already being recorded to " + other.file());
      }
    }
    Recording recording = Recording.start(admin, pool, absolute);
    byPool.put(pool, recording);
    return recording;
  }

  /** Returns the recordings under way, by pool. */
  public List<Recording> all() {
    return byPool.values().stream().sorted(Comparator.comparing(Recording::pool)).toList();
  }

  /** Forgets a recording, and completes it as {@link Recording#stop} does. */
  public void stop(Recording recording) {
    byPool.remove(recording.pool(), recording);
    recording.stop();
  }

  @Override
  public void close() {
    for (Recording recording : all()) {
      try {
        stop(recording);
      } catch (BadFileException e) {
        LOG.log(System.Logger.Level.ERROR, "A recording is lost: {0}", e.getMessage());
      }
    }
  }
}
