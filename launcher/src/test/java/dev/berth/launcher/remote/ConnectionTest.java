package dev.berth.launcher.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.launcher.remote.Wire.Kind;
import dev.berth.launcher.remote.Wire.Message;
import dev.berth.launcher.session.GogoSession;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.felix.gogo.runtime.CommandProcessorImpl;
import org.apache.felix.service.command.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ConnectionTest {
  @TempDir Path folder;

  @Test
  @Timeout(60)
  void anInterruptRightBehindItsRequestIsNotLost() throws IOException {
    CommandProcessorImpl processor = new CommandProcessorImpl(null);
    Function sleep =
        (_, _) -> {
          TimeUnit.HOURS.sleep(1);
          return "";
        };
    processor.addCommand("berth", sleep, "sleep");
    Path socket = folder.resolve("s");

    try (Server _ =
            Server.listen(socket, client -> new GogoSession(processor, () -> true, client));
        Wire wire = new Wire(SocketChannel.open(UnixDomainSocketAddress.of(socket)))) {
      wire.send(new Message(Kind.OPEN, List.of(Wire.VERSION, folder.toString(), "false", "false")));
      assertThat(answer(wire)).isEmpty();
      for (int round = 0; round < 50; round++) {
        wire.send(new Message(Kind.COMMAND, List.of("sleep")));
        wire.send(new Message(Kind.INTERRUPT, List.of()));

        assertThat(answer(wire)).containsExactly("1", "false");
      }
    }
  }

  private static List<String> answer(Wire wire) throws IOException {
    Message message = wire.receive();
    return message.kind() == Kind.ANSWER ? message.words() : answer(wire);
  }
}
