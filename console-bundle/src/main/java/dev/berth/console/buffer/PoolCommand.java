package dev.berth.console.buffer;

import dev.berth.Allocator;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.Admin;
import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.command.SizeConverter;
import dev.berth.console.output.Fields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "pool",
    description = "Create, clear or close a pool.",
    subcommands = {PoolCommand.Create.class, PoolCommand.Clear.class, PoolCommand.Close.class},
    footer = {"pool create tensors --device cuda:0,cpu:0", "pool close tensors"})
final class PoolCommand implements MemCommand {
  @Override
  public Reply run(Invocation invocation) {
    throw CommandFailure.badInput("pool needs create, clear or close (see `pool --help`)");
  }

  private static Reply done(String pool) {
    return Reply.of(Fields.of("pool", pool), "");
  }

  @Command(
      name = "create",
      description = "Create a pool. It takes no memory until its first allocation.",
      footer = "pool create tensors --strategy best-fit --max-reserved 8GiB --option spill=true")
  static final class Create implements MemCommand {
    @Parameters(paramLabel = "NAME", description = "The pool's name.")
    private String name = "";

    @Option(
        names = {"--device", "--on"},
        paramLabel = "DEVICE",
        split = ",",
        description = "The devices that it may use, best first. Default: cpu:0.")
    private List<String> devices = new ArrayList<>();

    @Option(names = "--strategy", paramLabel = "STRATEGY", description = "Default: expandable.")
    private @Nullable String strategy;

    @Option(
        names = "--limit",
        paramLabel = "SIZE",
        converter = SizeConverter.class,
        preprocessor = SizeConverter.class,
        description = "The cap on its live bytes.")
    private long limit = Allocator.UNLIMITED;

    @Option(
        names = {"--max-reserved", "--capacity"},
        paramLabel = "SIZE",
        converter = SizeConverter.class,
        preprocessor = SizeConverter.class,
        description = "The cap on what it takes from its device.")
    private long maxReserved = Allocator.UNLIMITED;

    @Option(
        names = "--option",
        paramLabel = "KEY=VALUE",
        description = "An option of the pool or its strategy.")
    private Map<String, String> options = new LinkedHashMap<>();

    @Override
    public Reply run(Invocation invocation) {
      if (options.getOrDefault("confined", "").strip().matches("(?i)true|on|yes")) {
        throw CommandFailure.badInput(
            "the console cannot use a confined pool, as each command may run on another thread");
      }
      PoolSpec spec = PoolSpec.named(name).limit(limit).maxReserved(maxReserved);
      if (!devices.isEmpty()) {
        spec = spec.on(devices.stream().map(String::strip).toArray(String[]::new));
      }
      if (strategy != null) {
        spec = spec.strategy(strategy);
      }
      for (var option : options.entrySet()) {
        spec = spec.option(option.getKey(), option.getValue());
      }
      invocation.service(MemoryManager.class).createPool(spec);
      return done(name);
    }
  }

  @Command(
      name = "clear",
      description = "Free every buffer of a pool or an account. Their handles die at once.",
      footer = {"pool clear tensors", "pool clear tensors/model-a"})
  static final class Clear implements MemCommand {
    @Parameters(paramLabel = "ACCOUNT", description = "A pool or an account, as `top` names it.")
    private String account = "";

    @Override
    public Reply run(Invocation invocation) {
      // A bundle's view of a pool would clear only that bundle's own buffers.
      invocation.service(Admin.class).reclaim(account);
      String name = account.replaceFirst("/.*", "");
      invocation.service(MemoryManager.class).pools().stream()
          .filter(pool -> pool.spec().name().equals(name))
          .forEach(Pool::trim);
      return Reply.of(Fields.of("account", account), "");
    }
  }

  @Command(
      name = "close",
      description = "Refuse new requests. Buffers that are still out stay valid.",
      footer = "pool close tensors")
  static final class Close implements MemCommand {
    @Parameters(paramLabel = "POOL", description = "The pool.")
    private Pool pool;

    @Override
    public Reply run(Invocation invocation) {
      // A bundle's view of a pool that another created ignores close().
      invocation.service(Admin.class).closePool(pool.spec().name());
      return done(pool.spec().name());
    }
  }
}
