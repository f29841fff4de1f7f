package dev.berth.core.spill;

import static java.util.Objects.requireNonNull;

import dev.berth.BerthException;
import dev.berth.core.report.Log;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One file for all of a pool's spilled buffers, which ends when the last of them leaves.
 * Thread-safe.
 *
 * <p>It is created for its owner alone and unlinked at once, so it cannot outlive the process. It
 * is a {@link RandomAccessFile} because one thread's interrupt would close a channel for all.
 */
final class SpillFile {
  private final Path directory;
  private final RandomAccessFile file;

  /** The name, on a system that cannot unlink an open file. */
  private final @Nullable Path name;

  /** Unused ranges before the end: start to length, merged where they touch. */
  private final NavigableMap<Long, Long> gaps = new TreeMap<>();

  private long end;
  private boolean closed;

  SpillFile(Path directory, RandomAccessFile file, @Nullable Path name) {
    this.directory = directory;
    this.file = file;
    this.name = name;
  }

  static SpillFile create(Path directory) {
    try {
      Path name = Files.createTempFile(directory, "berth-", ".spill");
      RandomAccessFile file = new RandomAccessFile(name.toFile(), "rw");
      if (name.toFile().delete()) {
        return new SpillFile(directory, file, null);
      }
      name.toFile().deleteOnExit();
      return new SpillFile(directory, file, name);
    } catch (IOException e) {
      throw failure("create", directory, e);
    }
  }

  /** Returns the position of an unused range, or -1 if the file has ended. */
  synchronized long reserve(long size) {
    if (closed) {
      return -1;
    }
    Optional<Long> gap =
        gaps.entrySet().stream()
            .filter(g -> g.getValue() >= size)
            .map(Map.Entry::getKey)
            .findFirst();
    if (gap.isEmpty()) {
      end += size;
      return end - size;
    }
    long start = gap.get();
    long rest = requireNonNull(gaps.remove(start)) - size;
    if (rest > 0) {
      gaps.put(start + size, rest);
    }
    return start;
  }

  synchronized void release(long position, long size) {
    Map.Entry<Long, Long> before = gaps.lowerEntry(position);
    boolean joins = before != null && before.getKey() + before.getValue() == position;
    long start = joins ? requireNonNull(before).getKey() : position;
    long stop = position + size + Objects.requireNonNullElse(gaps.remove(position + size), 0L);
    if (stop < end) {
      gaps.put(start, stop - start);
    } else {
      gaps.remove(start);
      shrinkTo(start);
    }
  }

  synchronized void read(long position, byte[] into, int length) {
    try {
      file.seek(position);
      file.readFully(into, 0, length);
    } catch (IOException e) {
      throw failure("read", directory, e);
    }
  }

  synchronized void write(long position, byte[] from, int length) {
    try {
      file.seek(position);
      file.write(from, 0, length);
    } catch (IOException e) {
      throw failure("write", directory, e);
    }
  }

  private void shrinkTo(long length) {
    end = length;
    closed = end == 0;
    try {
      if (closed) {
        file.close();
        if (name != null) {
          Files.deleteIfExists(name);
        }
      } else if (file.length() > end) {
        file.setLength(end);
      }
    } catch (IOException e) {
      Log.warn(String.valueOf(failure("shrink", directory, e).getMessage()));
    }
  }

  private static BerthException failure(String what, Path directory, IOException cause) {
    return new BerthException(
        "Cannot %s the spill file in %s: %s. Make room there, or set the option spill-directory."
            .formatted(what, directory, cause.getMessage()),
        cause);
  }
}
