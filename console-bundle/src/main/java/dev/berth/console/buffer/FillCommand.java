package dev.berth.console.buffer;

import dev.berth.Buffer;
import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Fields;
import dev.berth.console.output.ProgressBar;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fill",
    description = "Set every byte of a buffer, to one value or to a seeded pattern.",
    footer = {"fill $b 0xAB", "fill tensors:12 --seed 7"})
final class FillCommand implements MemCommand {
  @Parameters(index = "0", paramLabel = "BUFFER", description = "As `buffers` names it.")
  private Buffer buffer;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "BYTE",
      description = "From 0 to 255, or 0x00 to 0xFF.")
  private @Nullable String value;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Write pseudo-random bytes instead; equal seeds give equal bytes.")
  private @Nullable Long seed;

  @Override
  public Reply run(Invocation invocation) {
    if (value != null && seed == null) {
      buffer.fill(parseByte(value));
    } else if (value == null && seed != null) {
      fillRandomly(new SplittableRandom(seed), invocation.progress("fill"));
    } else {
      throw CommandFailure.badInput("fill needs either a byte or --seed (see `fill --help`)");
    }
    return Reply.of(Fields.of("buffer", Operands.name(buffer.info())), "");
  }

  private void fillRandomly(SplittableRandom random, ProgressBar bar) {
    Chunked.walk(
        buffer,
        bar,
        (offset, chunk) -> {
          byte[] bytes = new byte[(int) chunk.byteSize()];
          random.nextBytes(bytes);
          buffer.write(offset, chunk.copyFrom(MemorySegment.ofArray(bytes)));
        });
  }

  private static byte parseByte(String text) {
    if (text.matches("0[xX]\\p{XDigit}{1,2}")) {
      return (byte) Integer.parseInt(text.substring(2), 16);
    }
    if (text.matches("\\d{1,3}") && Integer.parseInt(text) <= 255) {
      return (byte) Integer.parseInt(text);
    }
    throw CommandFailure.badInput("'" + text + "' is not a byte from 0 to 255, or 0x00 to 0xFF");
  }
}
