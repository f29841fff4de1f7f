package dev.berth.console.operate;

import dev.berth.Allocator;
import dev.berth.AllocatorStats;
import dev.berth.MemoryManager;
import dev.berth.Sizes;
import dev.berth.admin.Admin;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.command.SizeConverter;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "limit",
    description = {
      "Cap the live bytes of a pool or an account.",
      "Lowering a cap refuses new requests, and frees nothing."
    },
    footer = {
      "limit tensors/model-a 2GiB",
      "limit tensors 8GiB --reserved",
      "limit tensors unlimited"
    })
final class LimitCommand implements MemCommand {
  @Parameters(
      index = "0",
      paramLabel = "ACCOUNT",
      description = "A pool or an account, as `top` names it.")
  private String account = "";

  @Parameters(
      index = "1",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      preprocessor = SizeConverter.class,
      description = "The cap, or unlimited.")
  private long bytes;

  @Option(names = "--reserved", description = "Cap what a pool takes from its device instead.")
  private boolean reserved;

  @Override
  public Reply run(Invocation invocation) {
    Admin admin = invocation.service(Admin.class);
    long held;
    if (reserved) {
      admin.setMaxReserved(account, bytes);
      held = invocation.service(MemoryManager.class).pool(account).stats().reservedBytes();
    } else {
      admin.setLimit(account, bytes);
      held =
          admin.allocators().stream()
              .filter(stats -> stats.name().equals(account))
              .mapToLong(AllocatorStats::liveBytes)
              .sum();
    }
    Fields data =
        Fields.of("account", account)
            .and(
                reserved ? "maxReservedBytes" : "limitBytes",
                bytes == Allocator.UNLIMITED ? null : bytes)
            .and(reserved ? "reservedBytes" : "liveBytes", held);
    return Reply.of(
        data,
        "%s has %s %s; its cap is now %s."
            .formatted(
                Table.printable(account),
                Sizes.format(held),
                reserved ? "reserved" : "live",
                Sizes.format(bytes)));
  }
}
