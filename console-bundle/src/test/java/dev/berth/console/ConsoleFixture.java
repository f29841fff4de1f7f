package dev.berth.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.Admin;
import dev.berth.admin.ManagerSpec;
import dev.berth.console.catalog.Catalog;
import dev.berth.console.command.CommandFailure;
import dev.berth.console.command.Dispatcher;
import dev.berth.console.command.Invocation;
import dev.berth.console.command.Services;
import dev.berth.cpu.CpuDevice;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands on a real manager, with a pool "default" on the CPU and a second device. */
public abstract class ConsoleFixture {
  protected static final long MIB = 1 << 20;

  protected final MemoryManager manager =
      ManagerSpec.discovering().with(hostMemoryNamed("spare:0")).open();
  protected final Admin admin = Admin.of(manager);
  protected final Pool pool = manager.createPool(PoolSpec.named("default").on("cpu:0", "spare:0"));
  protected final ByteArrayOutputStream out = new ByteArrayOutputStream();
  protected final ByteArrayOutputStream err = new ByteArrayOutputStream();
  @TempDir protected Path folder;

  private static Device hostMemoryNamed(String name) {
    return new Device() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public DeviceAllocator open(DeviceContext context) {
        return new CpuDevice().open(context);
      }
    };
  }

  @AfterEach
  void closeManager() {
    manager.pools().forEach(Pool::clear);
    manager.close();
  }

  protected Invocation invocation() {
    Services services =
        new Services() {
          @Override
          public <T> List<T> all(Class<T> type) {
            Object service = type == Admin.class ? admin : manager;
            return type.isInstance(service) ? List.of(type.cast(service)) : List.of();
          }

          @Override
          public List<String> stoppedBundles() {
            return List.of();
          }
        };
    return new Invocation(
        services,
        folder,
        new PrintStream(out, true, UTF_8),
        new PrintStream(err, true, UTF_8),
        false,
        new HashSet<>());
  }

  /** Runs a line of words, followed by arguments that are passed as they are. */
  protected Object call(String line, Object... more) {
    List<Object> words = new ArrayList<>(List.of(line.split(" ", -1)));
    words.addAll(Arrays.asList(more));
    return Dispatcher.run(
        Catalog.find((String) words.removeFirst()).orElseThrow(), words, invocation());
  }

  protected String run(String line, Object... more) {
    return call(line, more).toString();
  }

  /** Asserts that a command fails with a status, and returns its message. */
  protected String fail(int status, String line, Object... more) {
    CommandFailure failure = assertThrows(CommandFailure.class, () -> call(line, more));
    assertThat(failure.getAsInt()).as(failure.getMessage()).isEqualTo(status);
    assertThat(failure.getMessage()).hasLineCount(1);
    return failure.getMessage();
  }
}
