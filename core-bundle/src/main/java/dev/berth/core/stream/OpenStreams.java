package dev.berth.core.stream;

import dev.berth.BerthException;
import dev.berth.Stream;
import dev.berth.core.device.Generation;
import dev.berth.core.plugin.Registry;
import dev.berth.core.report.Log;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The open streams of a manager. Thread-safe. */
public final class OpenStreams {
  private static final int ATTEMPTS = 3;

  private final Registry registry;
  private final Set<DeviceStream> open = ConcurrentHashMap.newKeySet();

  /** Creates an empty set. */
  public OpenStreams(Registry registry) {
    this.registry = registry;
  }

  /** Creates a stream on the device, or wraps the given native one. */
  public Stream open(String device, OptionalLong wrapped) {
    registry.requireKnownDevice(List.of(device));
    Generation generation = registry.device(device);
    if (generation == null) {
      throw new IllegalArgumentException("Device " + device + " is drained, or has left");
    }
    DeviceStream stream =
        new DeviceStream(bind(generation, wrapped), wrapped.isEmpty(), open::remove);
    open.add(stream);
    follow(stream);
    return stream;
  }

  /** Returns whether no stream is open. */
  public boolean isEmpty() {
    return open.isEmpty();
  }

  /** Hands the streams of replaced devices to their successors. Waits for their work. */
  public void followSwaps() {
    open.forEach(this::follow);
  }

  /** A handle that the device finds unfit is the caller's mistake, and no failure of the device. */
  private static Binding bind(Generation generation, OptionalLong wrapped) {
    try {
      return Binding.open(generation, wrapped);
    } catch (BerthException e) {
      throw wrapped.isPresent() && e.getCause() instanceof IllegalArgumentException unfit
          ? unfit
          : e;
    }
  }

  private void follow(DeviceStream stream) {
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
      try {
        stream.follow(registry);
        return;
      } catch (BerthException e) {
        Log.warn(
            "Attempt %d of %d to hand a %s to its new generation failed: %s"
                .formatted(attempt, ATTEMPTS, stream, e.getMessage()));
      }
    }
  }
}
