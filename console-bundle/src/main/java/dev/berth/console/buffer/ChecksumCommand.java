package dev.berth.console.buffer;

import dev.berth.Buffer;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Fields;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "checksum",
    description = "Print the CRC-32C of a buffer's bytes, wherever they are.",
    footer = {"before = checksum $b", "checksum tensors:12"})
final class ChecksumCommand implements MemCommand {
  @Parameters(paramLabel = "BUFFER", description = "As `buffers` names it.")
  private Buffer buffer;

  @Override
  public Reply run(Invocation invocation) {
    CRC32C crc = new CRC32C();
    Chunked.walk(
        buffer,
        invocation.progress("checksum"),
        (offset, chunk) -> {
          buffer.read(offset, chunk);
          crc.update(chunk.asByteBuffer());
        });
    String checksum = HexFormat.of().toHexDigits((int) crc.getValue());
    Fields data = Fields.of("buffer", Operands.name(buffer.info())).and("checksum", checksum);
    return Reply.of(data, checksum).returning(checksum);
  }
}
