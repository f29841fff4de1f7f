package dev.berth.console.diagnose;

import dev.berth.BerthException;
import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.PoolSpec;
import dev.berth.Sizes;
import dev.berth.admin.Admin;
import dev.berth.admin.PluginInfo;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Reply;
import dev.berth.console.output.Columns;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Say why a device is missing, and what to install or start.",
    footer = "doctor")
final class DoctorCommand implements MemCommand {
  private enum Status {
    OK,
    ABSENT,
    PROBLEM
  }

  private record Finding(String subject, Status status, String detail) {}

  private static final Columns<Finding> COLUMNS =
      new Columns<Finding>()
          .text("subject", "SUBJECT", Finding::subject)
          .text("status", "STATUS", Finding::status)
          .text("detail", "DETAIL", Finding::detail);

  private final List<Finding> findings = new ArrayList<>();

  @Override
  public Reply run(Invocation invocation) {
    note(
        "java",
        Status.OK,
        "%s on %s %s"
            .formatted(
                Runtime.version(), System.getProperty("os.name"), System.getProperty("os.arch")));
    invocation.services().stoppedBundles().forEach(line -> note("bundle", Status.PROBLEM, line));
    if (invocation.services().all(Admin.class).isEmpty()) {
      note("core", Status.PROBLEM, "no manager is running; `log error` may say why");
    } else {
      MemoryManager manager = invocation.service(MemoryManager.class);
      List<PluginInfo> plugins = invocation.service(Admin.class).plugins();
      examineBackends(plugins, manager.devices());
      manager.devices().forEach(this::examine);
      manager.pools().forEach(pool -> examine(pool.spec(), plugins));
    }
    return Reply.listing("findings", COLUMNS, findings);
  }

  private void examineBackends(List<PluginInfo> plugins, List<DeviceInfo> devices) {
    for (PluginInfo plugin : plugins) {
      String name = plugin.name();
      if (plugin.kind() == PluginInfo.Kind.PROVIDER) {
        boolean found = plugins.stream().anyMatch(other -> other.name().startsWith(name + ":"));
        note(name, found ? Status.OK : Status.ABSENT, plugin.description());
      } else if (plugin.kind() == PluginInfo.Kind.DEVICE
          && devices.stream().noneMatch(device -> device.name().equals(name))) {
        note(name, Status.ABSENT, "drained; `undrain " + name + "` puts it back in use");
      }
    }
  }

  private void examine(DeviceInfo device) {
    String name = device.name();
    try {
      switch (device.state()) {
        case ACTIVE ->
            note(
                name,
                Status.OK,
                Sizes.format(device.freeBytes()) + " free of " + Sizes.format(device.totalBytes()));
        case DRAINING ->
            note(
                name,
                Status.PROBLEM,
                "generation " + device.generation() + " is draining; see `buffers --pinned`");
        case LOST ->
            note(name, Status.PROBLEM, "lost; once it works again, `undrain " + name + "`");
        case CLOSED -> note(name, Status.ABSENT, "closed");
      }
    } catch (BerthException e) {
      note(name, Status.PROBLEM, String.valueOf(e.getMessage()));
    }
  }

  private void examine(PoolSpec pool, List<PluginInfo> plugins) {
    List<String> usable =
        plugins.stream().filter(PluginInfo::isInUse).map(PluginInfo::name).toList();
    String subject = "pool " + pool.name();
    if (pool.devices().stream().noneMatch(usable::contains)) {
      note(
          subject,
          Status.PROBLEM,
          "it has no device; it may use " + String.join(", ", pool.devices()));
    }
    if (!usable.contains(pool.strategy())) {
      note(subject, Status.PROBLEM, "its strategy, " + pool.strategy() + ", is not installed");
    }
  }

  private void note(String subject, Status status, String detail) {
    findings.add(new Finding(subject, status, detail));
  }
}
