package dev.berth.console.buffer;

import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Fields;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "retain",
    description = "Raise a buffer's count, so that it takes more releases to free.",
    footer = {"retain $b", "retain tensors:12 3"})
final class RetainCommand implements MemCommand {
  @Parameters(index = "0", paramLabel = "BUFFER", description = "As `buffers` names it.")
  private Buffer buffer;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "N",
      description = "By how much. Default: 1.")
  private int counts = 1;

  @Override
  public Reply run(Invocation invocation) {
    BufferInfo info = buffer.retain(counts).info();
    String name = Operands.name(info);
    return Reply.of(
        Fields.of("buffer", name).and("refCount", info.refCount()),
        name + " has count " + info.refCount());
  }
}
