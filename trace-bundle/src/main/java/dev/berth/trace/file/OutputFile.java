package dev.berth.trace.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file that is written whole or not at all. Bytes go to {@code NAME.NUMBER.part} beside it, which
 * {@link #commit} renames and {@link #close} otherwise deletes. For one thread at a time.
 */
public final class OutputFile implements AutoCloseable {
  /** Writes a file's content. */
  @FunctionalInterface
  public interface Content<T> {
    /** Writes everything to {@code out}, and leaves it open. */
    void writeTo(T out) throws IOException;
  }

  private static final Pattern DESCRIPTOR =
      Pattern.compile("/dev/std(out|err)|/(dev|proc/[^/]+)/fd/\\d+");

  private final String name;
  private final Path target;
  private final @Nullable Path part;
  // Unlike a channel, this stream survives an interrupt.
  private final FileOutputStream stream;

  private OutputFile(Path path) throws IOException {
    name = path.toString();
    if (isStream(path)) {
      target = path;
      part = null;
      stream = new FileOutputStream(path.toFile(), /* append= */ true);
      return;
    }
    target = Files.exists(path) ? path.toRealPath() : path;
    int number = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
    part = Files.createFile(target.resolveSibling(target.getFileName() + "." + number + ".part"));
    stream = new FileOutputStream(part.toFile());
    var old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (old != null && Files.exists(target)) {
      Files.setPosixFilePermissions(part, old.readAttributes().permissions());
    }
  }

  /**
   * Starts a file. Call this before long work, so that a bad name is refused at once.
   *
   * @throws BadFileException if the file cannot be written
   */
  public static OutputFile create(Path path) {
    if (Files.isDirectory(path)) {
      throw new BadFileException(path.toString(), "this is a folder, not a file");
    }
    try {
      return new OutputFile(path);
    } catch (IOException e) {
      throw new BadFileException(path.toString(), e);
    }
  }

  /** What must never be replaced: a pipe, a device, or a descriptor that leads to a plain file. */
  static boolean isStream(Path path) {
    return DESCRIPTOR.matcher(path.toAbsolutePath().normalize().toString()).matches()
        || (Files.exists(path) && !Files.isRegularFile(path));
  }

  /** Returns the name for messages. */
  public String name() {
    return name;
  }

  /** Returns the unbuffered stream, for content that comes bit by bit. */
  public OutputStream stream() {
    return stream;
  }

  /** Writes the content and commits it. */
  public void writeBytes(Content<OutputStream> content) {
    try {
      var out = new BufferedOutputStream(stream, 64 << 10);
      content.writeTo(out);
      out.flush();
    } catch (IOException e) {
      throw new BadFileException(name, e);
    } catch (UncheckedIOException e) {
      throw new BadFileException(name, requireNonNull(e.getCause()));
    }
    commit();
  }

  /** Writes the content as UTF-8 and commits it. */
  public void writeText(Content<Writer> content) {
    writeBytes(
        bytes -> {
          var out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
          content.writeTo(out);
          out.flush();
        });
  }

  /** Puts what was written in the file's place, in one step. */
  public void commit() {
    try {
      if (part != null) {
        stream.getFD().sync();
        stream.close();
        Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new BadFileException(name, e);
    }
  }

  /** Discards what was not committed. */
  @Override
  public void close() {
    try {
      stream.close();
      if (part != null) {
        Files.deleteIfExists(part);
      }
    } catch (IOException e) {
      throw new BadFileException(name, e);
    }
  }
}
