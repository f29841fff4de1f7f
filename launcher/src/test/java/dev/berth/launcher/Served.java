package dev.berth.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.launcher.Berth.Result;
import dev.berth.launcher.remote.RemoteSession;
import dev.berth.launcher.session.Client;
import dev.berth.launcher.session.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A served container in another process, with its own copy of the distribution. */
final class Served implements AutoCloseable {
  final Path home;
  final Path socket;
  final Path log;

  /** The directory of the clients, which is not that of the server. */
  final Path desk;

  final Berth berth;
  final Process process;

  Served(Path folder) throws IOException {
    home = folder.resolve("berth home");
    socket = folder.resolve("s");
    log = folder.resolve("log");
    desk = Files.createDirectory(folder.resolve("desk"));
    berth = Berth.copy(home, desk);
    process =
        berth
            .process("serve", "--socket", socket.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Berth.await(() -> "no socket appeared", () -> Files.exists(socket) || !process.isAlive());
    assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
  }

  /** Returns a process that attaches with these arguments. */
  ProcessBuilder client(String... arguments) {
    return berth.process(
        Stream.concat(Stream.of("--attach", socket.toString()), Stream.of(arguments))
            .toArray(String[]::new));
  }

  Result attach(String... arguments) {
    return Berth.finish(client(arguments), "");
  }

  /** Runs Gogo source from this process, which is quicker than starting a client. */
  Result gogo(String source) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Client client =
        new Client(
            desk,
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false,
            false);
    try (Session session = RemoteSession.attach(socket, client)) {
      int status = session.script("", source, List.of()).status();
      return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void awaitOutput(String source, Predicate<String> condition) {
    Berth.await(() -> gogo(source).toString(), () -> condition.test(gogo(source).out()));
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join().destroyForcibly();
  }
}
