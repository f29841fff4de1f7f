package dev.berth.console.trace;

import dev.berth.Pool;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import dev.berth.trace.record.Recording;
import dev.berth.trace.record.Recordings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "record",
    description = "Trace a live pool into an allocation log. By itself, list the recordings.",
    subcommands = {RecordCommand.Start.class, RecordCommand.Stop.class},
    footer = {"record start tensors run.csv", "record stop tensors"})
final class RecordCommand implements MemCommand {
  private static final Columns<Recording> COLUMNS =
      new Columns<Recording>()
          .text("pool", "POOL", Recording::pool)
          .count("events", "EVENTS", Recording::events)
          .text("file", "FILE", Recording::file);

  @Override
  public Reply run(Invocation invocation) {
    return listing(invocation.service(Recordings.class).all());
  }

  private static Reply listing(List<Recording> recordings) {
    return Reply.listing("recordings", COLUMNS, recordings);
  }

  @Command(
      name = "start",
      description = "Start recording. The file appears when the recording or the container stops.",
      footer = {"record start tensors run.csv", "record start tensors run.csv --for 30s"})
  static final class Start implements MemCommand {
    @Parameters(index = "0", paramLabel = "POOL", description = "The pool to record.")
    private Pool pool;

    @Parameters(index = "1", paramLabel = "FILE.csv", description = "The log to write.")
    private Path file;

    @Option(names = "--for", paramLabel = "TIME", description = "Wait that long, and then stop.")
    private @Nullable Duration time;

    @Override
    public Reply run(Invocation invocation) throws InterruptedException {
      Recordings recordings = invocation.service(Recordings.class);
      Recording recording = recordings.start(pool.spec().name(), file);
      if (time != null) {
        try {
          Thread.sleep(time);
        } finally {
          recordings.stop(recording);
        }
      }
      return listing(List.of(recording));
    }
  }

  @Command(
      name = "stop",
      description = "Stop recording, and complete the log.",
      footer = {"record stop tensors"})
  static final class Stop implements MemCommand {
    @Parameters(arity = "0..1", paramLabel = "POOL", description = "Default: every pool.")
    private @Nullable String pool;

    @Override
    public Reply run(Invocation invocation) {
      Recordings recordings = invocation.service(Recordings.class);
      List<Recording> chosen =
          recordings.all().stream().filter(r -> pool == null || r.pool().equals(pool)).toList();
      if (chosen.isEmpty()) {
        throw new IllegalArgumentException(
            pool == null ? "nothing is being recorded" : "pool " + pool + " is not being recorded");
      }
      chosen.forEach(recordings::stop);
      return listing(chosen);
    }
  }
}
