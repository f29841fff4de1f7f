package dev.berth.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pin;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recipe for {@code ByteBuffer}s in docs/bridges.md. It needs no bridge. */
class NioRecipeTest {
  private static final byte[] TEXT = "a berth for every byte".getBytes(UTF_8);

  private final MemoryManager memory = MemoryManager.open();
  private final Pool pool = memory.createPool(PoolSpec.named("io"));
  private final Buffer buffer = pool.allocate(TEXT.length);

  @TempDir Path folder;

  @AfterEach
  void close() {
    buffer.close();
    memory.close();
  }

  @Test
  void aChannelReadsStraightIntoAPinnedBuffer() throws IOException {
    try (FileChannel channel = FileChannel.open(Files.write(folder.resolve("in"), TEXT));
        Pin pin = buffer.pin()) {
      ByteBuffer view = pin.segment().asByteBuffer();
      assertThat(channel.read(view)).isEqualTo(TEXT.length);
    }

    byte[] found = new byte[TEXT.length];
    buffer.read(0, MemorySegment.ofArray(found));
    assertThat(found).isEqualTo(TEXT);
  }

  @Test
  void asynchronousChannelsTakeASharedPin()
      throws IOException, InterruptedException, ExecutionException {
    buffer.write(0, MemorySegment.ofArray(TEXT));
    Path file = folder.resolve("out");

    try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(file, CREATE, WRITE);
        Pin pin = buffer.pinShared()) {
      assertThat(channel.write(pin.segment().asByteBuffer(), 0).get()).isEqualTo(TEXT.length);
    }

    assertThat(file).hasBinaryContent(TEXT);
  }

  @Test
  void aLibraryGetsADirectBufferThatDiesWithThePin() {
    buffer.write(0, MemorySegment.ofArray(TEXT));
    CRC32 expected = new CRC32();
    expected.update(TEXT);
    CRC32 actual = new CRC32();
    ByteBuffer view;

    try (Pin pin = buffer.pin()) {
      view = pin.segment().asByteBuffer();
      actual.update(view);
    }

    assertThat(view.isDirect()).isTrue();
    assertThat(actual.getValue()).isEqualTo(expected.getValue());
    assertThatIllegalStateException().isThrownBy(() -> view.get(0));
  }
}
