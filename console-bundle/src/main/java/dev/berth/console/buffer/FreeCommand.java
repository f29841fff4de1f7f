package dev.berth.console.buffer;

import dev.berth.Buffer;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Fields;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "free",
    description = "Release one count of each buffer; the last release frees it.",
    footer = {"free $b", "free tensors:12 tensors:13"})
final class FreeCommand implements MemCommand {
  @Parameters(paramLabel = "BUFFER", arity = "1..*", description = "As `buffers` names it.")
  private List<Buffer> buffers = new ArrayList<>();

  @Override
  public Reply run(Invocation invocation) {
    List<Fields> released = new ArrayList<>();
    for (Buffer buffer : buffers) {
      Fields fields = Fields.of("buffer", Operands.name(buffer.info()));
      released.add(fields.and("freed", buffer.release()));
    }
    return Reply.of(Fields.of("releases", released), "");
  }
}
