package dev.berth.trace.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A file that is open for reading, unpacked on the way if it is gzipped. For one thread. */
public final class InputFile implements AutoCloseable {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private final String name;
  private final @Nullable Path rereadable;
  private final boolean gzipped;
  private final InputStream content;
  private final HeapBudget budget;

  private InputFile(String name, @Nullable Path rereadable, InputStream raw) throws IOException {
    this.name = name;
    this.rereadable = rereadable;
    this.budget = new HeapBudget(name);
    var buffered = new BufferedInputStream(raw, BUFFER_BYTES);
    try {
      gzipped = Arrays.equals(peek(buffered, GZIP.length), GZIP);
      content =
          gzipped ? new BufferedInputStream(new Gunzip(name, buffered), BUFFER_BYTES) : buffered;
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /**
   * Opens a file or a pipe.
   *
   * @throws BadFileException if it is missing, a folder or unreadable
   */
  public static InputFile open(Path path) {
    String name = path.toString();
    if (Files.isDirectory(path)) {
      throw new BadFileException(name, "this is a folder, not a file");
    }
    try {
      return new InputFile(
          name, Files.isRegularFile(path) ? path : null, Files.newInputStream(path));
    } catch (IOException e) {
      throw new BadFileException(name, e);
    }
  }

  /** Reads a stream as if it were a pipe with that name. Closing the result closes the stream. */
  public static InputFile of(String name, InputStream content) {
    try {
      return new InputFile(name, null, content);
    } catch (IOException e) {
      throw new BadFileException(name, e);
    }
  }

  /** Returns the name for messages. */
  public String name() {
    return name;
  }

  /** Returns the unpacked content. */
  public InputStream content() {
    return content;
  }

  /** Returns the heap that this file's reader may use. */
  public HeapBudget budget() {
    return budget;
  }

  /** Returns the next bytes, fewer at the end, and leaves them unread. */
  public byte[] peek(int count) throws IOException {
    return peek(content, count);
  }

  /** Returns the length of the content, if it is known without reading. */
  public OptionalLong length() throws IOException {
    return rereadable == null || gzipped
        ? OptionalLong.empty()
        : OptionalLong.of(Files.size(rereadable));
  }

  /** Opens the file a second time, unless it is a pipe. The caller closes the result. */
  public Optional<InputFile> reopen() {
    return Optional.ofNullable(rereadable).map(InputFile::open);
  }

  @Override
  public void close() throws IOException {
    content.close();
  }

  private static byte[] peek(InputStream stream, int count) throws IOException {
    stream.mark(count);
    byte[] bytes = stream.readNBytes(count);
    stream.reset();
    return bytes;
  }
}
