package dev.berth.launcher.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
  @TempDir Path folder;

  @Test
  void theSocketOfAKilledServerIsReplaced() throws IOException {
    Path socket = folder.resolve("s");
    ServerSocketChannel.open(StandardProtocolFamily.UNIX)
        .bind(UnixDomainSocketAddress.of(socket))
        .close();
    assertThat(socket).exists();

    listen(socket).close();

    assertThat(socket).doesNotExist();
  }

  @Test
  void anOrdinaryFileIsNeverReplaced() throws IOException {
    Path file = Files.writeString(folder.resolve("notes"), "precious");

    assertThatThrownBy(() -> listen(file)).hasMessageContaining("is not a socket");
    assertThat(file).hasContent("precious");
  }

  @Test
  void aPathThatCannotHoldASocketIsBadInput() {
    for (Path path : List.of(folder.resolve("missing/s"), folder.resolve("s".repeat(200)))) {
      assertThatThrownBy(() -> listen(path))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageStartingWith(path + ": cannot serve here");
    }
  }

  private static Server listen(Path socket) throws IOException {
    return Server.listen(
        socket,
        _ -> {
          throw new AssertionError("nobody attaches");
        });
  }
}
