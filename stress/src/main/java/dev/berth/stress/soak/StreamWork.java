package dev.berth.stress.soak;

import static dev.berth.stress.soak.Repertoire.despiteFaults;

import dev.berth.DeviceUnavailableException;
import dev.berth.Pin;
import dev.berth.Stream;
import dev.berth.stress.device.StrictDevice;
import org.jspecify.annotations.Nullable;

/**
 * One worker's stream, and the work that it leaves queued there. The model changes at once, so any
 * access, move or reuse that overtakes the work shows as a changed byte.
 */
final class StreamWork {
  private final World world;
  private final Dice dice;
  private StrictDevice device;
  private @Nullable Stream stream;

  StreamWork(World world, Dice dice) {
    this.world = world;
    this.dice = dice;
    this.device = dice.pick(world.accelerators);
  }

  Stream stream() {
    if (stream == null) {
      device = dice.pick(world.accelerators);
      try {
        stream = world.memory.createStream(device.name());
      } catch (IllegalArgumentException withdrawn) {
        throw new DeviceUnavailableException(String.valueOf(withdrawn.getMessage()));
      }
    }
    return stream;
  }

  void launch(Mirror view) {
    try (Pin pin = view.buffer().pin(stream())) {
      launchFill(view, pin, "cpu:0");
    }
  }

  /** Without a fence, only the move's wait for the whole device keeps the kernel's bytes. */
  void launchUnderPlainPin(Mirror view) {
    Stream queue = stream();
    Site site = view.birth().site();
    site.withoutClears(
        () -> {
          try {
            try (Pin pin = view.buffer().pin()) {
              launchFill(view, pin, device.name());
            }
            world.admin.spill(site.pool().name(), dice.oneIn(8) ? Long.MAX_VALUE : 1);
          } finally {
            despiteFaults(queue::synchronize);
          }
        });
  }

  void synchronize() {
    stream().synchronize();
  }

  void close() {
    if (stream != null) {
      despiteFaults(stream::close);
      stream = null;
    }
  }

  /** A kernel reaches the memory of its own device, and of one other. */
  private void launchFill(Mirror view, Pin pin, String reachable) {
    String holder = pin.device().name();
    if (view.size() > 0 && (holder.equals(device.name()) || holder.equals(reachable))) {
      byte value = dice.value();
      device.launchFill(stream().nativeHandle(), pin.address(), view.size(), value);
      view.expected().fill(value);
    }
  }
}
