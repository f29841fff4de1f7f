package dev.berth.trace.record;

import dev.berth.BufferInfo;
import dev.berth.Registration;
import dev.berth.admin.Admin;
import dev.berth.spi.RefCountListener;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One pool being recorded, from {@link #start} until {@link #stop}. Any thread may call it.
 *
 * <p>The pointers in the log are made from the buffers' ids, since their addresses can change.
 */
public final class Recording {
  private final String pool;
  private final OutputFile file;
  private final long startNanos = System.nanoTime();
  private final long startMicros = LocalTime.now(ZoneOffset.UTC).toNanoOfDay() / 1000;

  /** Guards all below, and orders the rows. A slow disk slows the pool rather than lose events. */
  private final ReentrantLock lock = new ReentrantLock();

  private final LogWriter log;
  private long[] idsAtStart = {};
  private long events;
  private @Nullable Registration registration;
  private @Nullable BadFileException failure;

  private Recording(String pool, OutputFile file) {
    this.pool = pool;
    this.file = file;
    this.log = new LogWriter(file.stream());
  }

  /**
   * Starts recording the pool of that name, which need not exist yet. The log begins with the
   * buffers that are live now.
   *
   * @throws BadFileException if the file cannot be written
   */
  public static Recording start(Admin admin, String pool, Path path) {
    var recording = new Recording(pool, OutputFile.create(path));
    try {
      recording.listen(admin);
    } catch (RuntimeException e) {
      recording.withdraw();
      recording.file.close();
      throw e;
    }
    return recording;
  }

  /** Returns the pool's name. */
  public String pool() {
    return pool;
  }

  /** Returns the name that the log has once it is complete. */
  public String file() {
    return file.name();
  }

  /** Returns the number of rows so far. */
  public long events() {
    lock.lock();
    try {
      return events;
    } finally {
      lock.unlock();
    }
  }

  /**
   * Stops, and puts the log in its place. Stopping twice is harmless.
   *
   * @throws BadFileException if any of the log could not be written; there is then no log
   */
  public void stop() {
    if (!withdraw()) {
      return;
    }
    try (file) {
      if (failure != null) {
        throw failure;
      }
      log.flush();
      file.commit();
    } catch (IOException e) {
      throw new BadFileException(file.name(), e);
    }
  }

  /** Events wait at the lock until the live buffers are listed, so none is missed or early. */
  private void listen(Admin admin) {
    lock.lock();
    try {
      registration = admin.register(new Listener(), 0, "dev.berth.trace");
      List<BufferInfo> live =
          admin.buffers().stream().filter(buffer -> buffer.pool().equals(pool)).toList();
      live.forEach(buffer -> append(LogWriter.ALLOCATE, buffer.id() + 1, buffer.size(), 0));
      idsAtStart = live.stream().mapToLong(BufferInfo::id).sorted().toArray();
    } finally {
      lock.unlock();
    }
  }

  /** Ends the events, and tells whether they had been coming. */
  private boolean withdraw() {
    Registration withdrawn;
    lock.lock();
    try {
      withdrawn = registration;
      registration = null;
    } finally {
      lock.unlock();
    }
    if (withdrawn != null) {
      withdrawn.close();
    }
    return withdrawn != null;
  }

  private void append(byte[] action, long pointer, long size, long stream) {
    if (registration == null || failure != null) {
      return;
    }
    long micros = startMicros + (System.nanoTime() - startNanos) / 1000;
    try {
      log.write(Thread.currentThread().threadId(), micros, action, pointer, size, stream);
      events++;
    } catch (IOException e) {
      failure = new BadFileException(file.name(), e);
    }
  }

  private final class Listener implements RefCountListener {
    @Override
    public void changed(Event event) {
      Change change = event.change();
      if (change == Change.RETAINED || change == Change.RELEASED || !event.pool().equals(pool)) {
        return;
      }
      lock.lock();
      try {
        if (change == Change.REFUSED) {
          append(LogWriter.FAILURE, 0, event.size(), event.stream());
        } else if (change == Change.FREED) {
          append(LogWriter.FREE, event.id() + 1, event.size(), event.stream());
        } else if (change == Change.ALLOCATED && Arrays.binarySearch(idsAtStart, event.id()) < 0) {
          append(LogWriter.ALLOCATE, event.id() + 1, event.size(), event.stream());
        }
      } finally {
        lock.unlock();
      }
    }
  }
}
