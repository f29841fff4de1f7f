package dev.berth.console.inspect;

import dev.berth.AllocatorStats;
import dev.berth.admin.Admin;
import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "top",
    description = "List who holds the memory: pools and their accounts, the largest first.",
    footer = {"top", "top tensors -n 5"})
final class TopCommand implements MemCommand {
  private static final Columns<AllocatorStats> COLUMNS =
      new Columns<AllocatorStats>()
          .text("account", "ACCOUNT", AllocatorStats::name)
          .bytes("liveBytes", "LIVE", AllocatorStats::liveBytes)
          .bytes("peakLiveBytes", "PEAK", AllocatorStats::peakLiveBytes)
          .bytes("limitBytes", "LIMIT", AllocatorStats::limit)
          .count("liveBuffers", "BUFFERS", AllocatorStats::liveBuffers)
          .count("allocations", "ALLOCATIONS", AllocatorStats::allocations);

  @Parameters(
      paramLabel = "ACCOUNT",
      arity = "0..1",
      description = "Only this pool or account, and those below it. Each includes those below it.")
  private @Nullable String account;

  @Option(
      names = {"-n", "--rows"},
      paramLabel = "N",
      description = "How many to list. Default: 50.")
  private int rows = 50;

  @Override
  public Reply run(Invocation invocation) {
    if (rows < 1) {
      throw CommandFailure.badInput("--rows is " + rows + ", but must be 1 or more");
    }
    Admin admin = invocation.service(Admin.class);
    Predicate<String> wanted = Accounts.within(admin, account);
    List<AllocatorStats> largest =
        admin.allocators().stream()
            .filter(stats -> wanted.test(stats.name()))
            .sorted(Comparator.comparingLong(AllocatorStats::liveBytes).reversed())
            .limit(rows)
            .toList();
    return Reply.listing("accounts", COLUMNS, largest);
  }
}
