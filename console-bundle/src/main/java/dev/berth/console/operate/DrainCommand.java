package dev.berth.console.operate;

import dev.berth.BufferInfo;
import dev.berth.DeviceInfo;
import dev.berth.MemoryManager;
import dev.berth.admin.Admin;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Reply;
import dev.berth.console.inspect.BuffersCommand;
import dev.berth.console.output.Fields;
import dev.berth.console.output.ProgressBar;
import dev.berth.trace.file.Counts;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "drain",
    description = "Take a device out of use; its buffers move to other devices, or are spilled.",
    footer = {"drain cuda:0", "drain cuda:0 --wait --timeout 5m", "drain cuda:0 --old"})
final class DrainCommand implements MemCommand {
  private static final Duration POLL = Duration.ofMillis(250);
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final int NAMED_PINS = 5;

  @Parameters(paramLabel = "DEVICE", description = "The device.")
  private String device = "";

  @Option(
      names = "--wait",
      description = "Wait until it is empty, and name the pins that hold it up.")
  private boolean waits;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long to wait before failing. Default: 30s.")
  private @Nullable Duration timeout;

  @Option(
      names = "--old",
      description = "Leave it in use, and wait for the generations that an update replaced.")
  private boolean oldOnly;

  @Override
  public Reply run(Invocation invocation) throws InterruptedException {
    Admin admin = invocation.service(Admin.class);
    // Draining a device that has already left would also keep its next generation out of use.
    if (!oldOnly && !hasLeft(invocation.service(MemoryManager.class))) {
      admin.drain(device);
    }
    boolean patient = waits || oldOnly || timeout != null;
    boolean drained =
        patient
            ? await(admin, invocation, timeout == null ? Duration.ofSeconds(30) : timeout)
            : admin.awaitDrained(device, Duration.ZERO);
    List<BufferInfo> left = drained ? List.of() : remaining(admin);
    List<BufferInfo> pinned = pinned(left);
    Fields data =
        Fields.of("device", device)
            .and("drained", drained)
            .and("blockers", BuffersCommand.COLUMNS.json(pinned));
    if (!patient) {
      return Reply.of(data, device + " is draining.");
    }
    if (drained) {
      return Reply.of(
          data, oldOnly ? "No old generation of " + device + " is left." : device + " is drained.");
    }
    return Reply.of(data, pinned.isEmpty() ? "" : BuffersCommand.COLUMNS.table(pinned))
        .failing(device + " is still draining: " + obstacle(left));
  }

  private boolean hasLeft(MemoryManager manager) {
    List<DeviceInfo> generations =
        manager.devices().stream().filter(info -> info.name().equals(device)).toList();
    return !generations.isEmpty() && generations.stream().allMatch(DrainCommand::isDraining);
  }

  private boolean await(Admin admin, Invocation invocation, Duration limit)
      throws InterruptedException {
    long start = System.nanoTime();
    long total = bytes(remaining(admin));
    long lastMoving = start;
    boolean warned = false;
    try (ProgressBar bar = invocation.progress("drain " + device)) {
      while (!admin.awaitDrained(device, POLL.compareTo(limit) < 0 ? POLL : limit)) {
        long now = System.nanoTime();
        if (now - start >= limit.toNanos()) {
          return false;
        }
        List<BufferInfo> left = remaining(admin);
        if (!left.isEmpty() && pinned(left).isEmpty()) {
          lastMoving = now;
        } else if (!warned && now - lastMoving >= PATIENCE.toNanos()) {
          warned = true;
          bar.wipe();
          invocation.warn("waiting for " + device + ": " + obstacle(left));
        }
        bar.update(total - bytes(left), total, Counts.of(left.size(), "buffer") + " left");
      }
    }
    return true;
  }

  private List<BufferInfo> remaining(Admin admin) {
    return admin.buffers().stream()
        .filter(
            buffer ->
                buffer.device().name().equals(device)
                    && isDraining(buffer.device())
                    && !buffer.isSpilled())
        .toList();
  }

  private static String obstacle(List<BufferInfo> left) {
    List<BufferInfo> pinned = pinned(left);
    if (pinned.isEmpty()) {
      return left.isEmpty()
          ? "a stream on it is open, or work on it is unfinished"
          : Counts.of(left.size(), "buffer") + " not yet moved";
    }
    String names =
        pinned.stream()
            .limit(NAMED_PINS)
            .map(
                buffer ->
                    Operands.name(buffer)
                        + buffer.tag().map(tag -> " '" + tag + "'").orElse("")
                        + " of "
                        + buffer.allocator())
            .collect(Collectors.joining(", "));
    return Counts.of(pinned.size(), "buffer")
        + " pinned: "
        + names
        + (pinned.size() > NAMED_PINS ? ", ..." : "");
  }

  private static List<BufferInfo> pinned(List<BufferInfo> buffers) {
    return buffers.stream().filter(buffer -> buffer.pins() > 0).toList();
  }

  private static boolean isDraining(DeviceInfo generation) {
    return generation.state() == DeviceInfo.State.DRAINING;
  }

  private static long bytes(List<BufferInfo> buffers) {
    return buffers.stream().mapToLong(BufferInfo::size).sum();
  }
}
