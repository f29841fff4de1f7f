package dev.berth.console.buffer;

import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.Request;
import dev.berth.Sizes;
import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.command.SizeConverter;
import dev.berth.console.output.Fields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "alloc",
    description = "Allocate a buffer, which lives until `free`.",
    footer = {"b = alloc 64MiB", "alloc '1.5 GB' --pool tensors --tag weights --zeroed"})
final class AllocCommand implements MemCommand {
  @Parameters(
      paramLabel = "SIZE",
      arity = "1..2",
      hideParamSyntax = true,
      description = "Such as 4096, 64MiB, 64m or 1.5 GB.")
  private List<String> size = new ArrayList<>();

  @Option(
      names = "--pool",
      paramLabel = "POOL",
      defaultValue = Operands.DEFAULT_POOL,
      description = "Default: default.")
  private Pool pool;

  @Option(
      names = "--align",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      preprocessor = SizeConverter.class,
      description = "A power of two that divides the address.")
  private @Nullable Long alignment;

  @Option(names = "--zeroed", description = "Set every byte to 0.")
  private boolean zeroed;

  @Option(names = "--fail-fast", description = "Fail rather than wait or move other buffers.")
  private boolean failFast;

  @Option(names = "--tag", paramLabel = "TEXT", description = "A label for listings and errors.")
  private @Nullable String tag;

  @Override
  public Reply run(Invocation invocation) {
    if (size.size() == 2 && !size.getLast().matches("\\p{Alpha}+")) {
      throw CommandFailure.badInput(
          "alloc takes one size, not '" + String.join("' and '", size) + "'");
    }
    Request request = Request.of(Sizes.parse(String.join(" ", size)));
    request = alignment == null ? request : request.alignedTo(alignment);
    request = tag == null ? request : request.tagged(tag);
    request = zeroed ? request.zeroed() : request;
    request = failFast ? request.failFast() : request;
    Buffer buffer = pool.allocate(request);
    Fields data =
        Fields.of("buffer", Operands.name(buffer.info()))
            .and("sizeBytes", buffer.size())
            .and("device", buffer.device().name());
    return Reply.of(data, "").returning(buffer);
  }
}
