package dev.berth.console.inspect;

import dev.berth.BufferInfo;
import dev.berth.admin.Admin;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists buffers. */
@Command(
    name = "buffers",
    description = "List the live buffers.",
    footer = {"buffers", "buffers tensors --pinned"})
public final class BuffersCommand implements MemCommand {
  /** How a buffer is shown, here and wherever else buffers are listed. */
  public static final Columns<BufferInfo> COLUMNS =
      new Columns<BufferInfo>()
          .text("buffer", "BUFFER", Operands::name)
          .bytes("sizeBytes", "SIZE", BufferInfo::size)
          .text("device", "DEVICE", buffer -> buffer.device().name())
          .count("generation", "GEN", buffer -> buffer.device().generation())
          .count("refCount", "COUNT", BufferInfo::refCount)
          .count("pins", "PINS", BufferInfo::pins)
          .text("spilled", "SPILLED", BufferInfo::isSpilled)
          .text("account", "ACCOUNT", BufferInfo::allocator)
          .text("tag", "TAG", buffer -> buffer.tag().orElse(null));

  @Parameters(
      paramLabel = "ACCOUNT",
      arity = "0..1",
      description = "Only those of this pool or account, and of the accounts below it.")
  private @Nullable String account;

  @Option(names = "--pinned", description = "Only the pinned ones.")
  private boolean pinned;

  @Override
  public Reply run(Invocation invocation) {
    Admin admin = invocation.service(Admin.class);
    Predicate<String> wanted = Accounts.within(admin, account);
    List<BufferInfo> buffers =
        admin.buffers().stream()
            .filter(buffer -> wanted.test(buffer.allocator()) && (!pinned || buffer.pins() > 0))
            .toList();
    return Reply.listing("bufferList", COLUMNS, buffers);
  }
}
