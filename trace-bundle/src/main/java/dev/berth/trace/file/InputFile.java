package dev.berth.trace.file;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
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
    } catch (IOException | RuntimeException e) {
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
    return open(path, _ -> {});
  }

  /** Opens a file or a pipe, and tells {@code progress}, which may throw, the bytes read so far. */
  public static InputFile open(Path path, LongConsumer progress) {
    String name = path.toString();
    if (Files.isDirectory(path)) {
      throw new BadFileException(name, "this is a folder, not a file");
    }
    try {
      var raw = new Watched(Files.newInputStream(path), progress);
      return new InputFile(name, Files.isRegularFile(path) ? path : null, raw);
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

  /** Only the buffer in front of it reads this stream, and only in blocks. */
  private static final class Watched extends FilterInputStream {
    private final LongConsumer progress;
    private long done;

    Watched(InputStream in, LongConsumer progress) {
      super(in);
      this.progress = progress;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = in.read(into, offset, length);
      done += Math.max(count, 0);
      progress.accept(done);
      return count;
    }
  }
}
