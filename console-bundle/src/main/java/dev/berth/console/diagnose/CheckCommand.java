package dev.berth.console.diagnose;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.Request;
import dev.berth.Sizes;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.command.SizeConverter;
import dev.berth.console.diagnose.DeviceCheck.Result;
import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import dev.berth.console.output.ProgressBar;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Exercise a device with real data, in a pool of its own.",
    footer = {"check cpu:0", "check cuda:0 --size 1GiB"})
final class CheckCommand implements MemCommand {
  private static final long MIN_SIZE = 4 << 10;

  private static final Columns<Result> COLUMNS =
      new Columns<Result>()
          .text("step", "STEP", Result::step)
          .text("status", "STATUS", Result::verdict)
          .number("seconds", "SECONDS", "%.3f", Result::seconds)
          .text("detail", "DETAIL", Result::note);

  @Parameters(paramLabel = "DEVICE", description = "The device.")
  private String device = "";

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      preprocessor = SizeConverter.class,
      description = "The size of each of its two large buffers. Default: 16MiB.")
  private long size = 16 << 20;

  @Override
  public Reply run(Invocation invocation) {
    if (size < MIN_SIZE || size > Request.MAX_SIZE) {
      throw CommandFailure.badInput(
          "--size must be from "
              + Sizes.format(MIN_SIZE)
              + " to "
              + Sizes.format(Request.MAX_SIZE));
    }
    List<Result> results;
    try (MemoryManager manager = invocation.service(Admin.class).isolate(ManagerSpec.empty());
        Pool pool = manager.createPool(PoolSpec.named("check").on(device));
        ProgressBar bar = invocation.progress("check " + device)) {
      results = new DeviceCheck(manager, pool, size).run(bar);
    }
    List<String> failed = results.stream().filter(Result::failed).map(Result::step).toList();
    Reply reply =
        Reply.of(
            Fields.of("device", device)
                .and("passed", failed.isEmpty())
                .and("steps", COLUMNS.json(results)),
            COLUMNS.table(results));
    return failed.isEmpty()
        ? reply
        : reply.failing(device + " failed: " + String.join(", ", failed));
  }
}
