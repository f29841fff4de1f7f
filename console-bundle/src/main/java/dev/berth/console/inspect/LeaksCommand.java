package dev.berth.console.inspect;

import dev.berth.BufferInfo;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.Sizes;
import dev.berth.admin.Admin;
import dev.berth.admin.Leak;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Fields;
import dev.berth.console.output.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "leaks",
    description = {
      "List buffers whose handles were lost before their last release.",
      "Only sampled buffers are seen, and only once the garbage collector has taken the handle."
    },
    footer = {"leaks tensors --sample 1", "leaks --gc"})
final class LeaksCommand implements MemCommand {
  private static final Duration AFTER_COLLECTION = Duration.ofMillis(200);

  /** Leaks with one account and one history, which are most likely one mistake. */
  private record Site(String account, String history) {}

  @Parameters(paramLabel = "POOL", description = "Default: every pool.")
  private List<Pool> chosen = new ArrayList<>();

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "From now on watch one in N new buffers; 0 stops.")
  private @Nullable Integer oneIn;

  @Option(
      names = "--gc",
      description = "Run a full garbage collection first, which pauses the application.")
  private boolean collect;

  @Override
  public Reply run(Invocation invocation) throws InterruptedException {
    Admin admin = invocation.service(Admin.class);
    if (oneIn != null) {
      List<String> pools =
          names(chosen.isEmpty() ? invocation.service(MemoryManager.class).pools() : chosen);
      List<Fields> sampled = new ArrayList<>();
      for (String pool : pools) {
        admin.sampleLeaks(pool, oneIn);
        sampled.add(Fields.of("pool", pool).and("sampleOneIn", oneIn));
      }
      String rate = oneIn == 0 ? "Watching no" : "Watching 1 in " + oneIn;
      return Reply.of(
          Fields.of("pools", sampled), rate + " new buffers of " + String.join(", ", pools) + ".");
    }
    if (collect) {
      System.gc();
      Thread.sleep(AFTER_COLLECTION); // Another thread hands over what was collected.
    }
    List<String> pools = names(chosen);
    return report(
        admin.leaks().stream()
            .filter(leak -> pools.isEmpty() || pools.contains(leak.buffer().pool()))
            .toList());
  }

  private static List<String> names(List<Pool> pools) {
    return pools.stream().map(pool -> pool.spec().name()).toList();
  }

  private static Reply report(List<Leak> leaks) {
    List<Fields> data = new ArrayList<>();
    Map<Site, List<BufferInfo>> sites = new LinkedHashMap<>();
    for (Leak leak : leaks) {
      data.add(BuffersCommand.COLUMNS.fields(leak.buffer()).and("history", leak.history()));
      sites
          .computeIfAbsent(
              new Site(leak.buffer().allocator(), leak.history()), _ -> new ArrayList<>())
          .add(leak.buffer());
    }
    StringJoiner text = new StringJoiner("\n\n");
    text.setEmptyValue(
        "No leak is known. `leaks --sample 1` watches every new buffer; `leaks --gc` looks now.");
    sites.entrySet().stream()
        .sorted(Comparator.comparingLong(site -> -bytes(site.getValue())))
        .forEach(site -> text.add(describe(site.getKey(), site.getValue())));
    return Reply.of(Fields.of("leaks", data), text.toString());
  }

  private static String describe(Site site, List<BufferInfo> buffers) {
    String first = Operands.name(buffers.getFirst());
    String which = buffers.size() == 1 ? first : first + " and " + (buffers.size() - 1) + " more";
    return Table.printable(
            site.account() + " lost " + Sizes.format(bytes(buffers)) + " in " + which)
        + site.history()
            .lines()
            .map(line -> "\n  " + Table.printable(line.replace("\t", "  ")))
            .collect(Collectors.joining());
  }

  private static long bytes(List<BufferInfo> buffers) {
    return buffers.stream().mapToLong(BufferInfo::size).sum();
  }
}
