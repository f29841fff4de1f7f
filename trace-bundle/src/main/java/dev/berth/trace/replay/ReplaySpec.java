package dev.berth.trace.replay;

import dev.berth.Allocator;
import dev.berth.PoolSpec;
import dev.berth.trace.sim.SimDevice;
import java.util.Map;

/**
 * How to replay a trace.
 *
 * @param device a device's name, or {@link #SIM}
 * @param options the pool's options
 * @param capacity the pool's {@code maxReserved}
 * @param movable whether the pool may move buffers; otherwise each stays pinned while it lives
 * @param verify whether to write a pattern into each buffer, and check it before the release
 * @param rounds how often to run the trace in the same pool
 * @param history whether to collect the first round's history, which slows it
 */
public record ReplaySpec(
    String device,
    String strategy,
    Map<String, String> options,
    long capacity,
    boolean movable,
    boolean verify,
    int rounds,
    boolean history) {

  /** The simulated device, which has addresses but no memory. */
  public static final String SIM = "sim";

  /** Checks that the settings go together. */
  public ReplaySpec {
    device = device.equals(SimDevice.NAME) ? SIM : device;
    if (verify && device.equals(SIM)) {
      throw new IllegalArgumentException(
          "the sim device holds no bytes to verify; choose a real one, as with --device cpu:0");
    }
    if (rounds < 1) {
      throw new IllegalArgumentException("cannot repeat " + rounds + " times; the least is 1");
    }
  }

  /** Returns one plain round on the simulated device. */
  public static ReplaySpec simulating(String strategy) {
    return new ReplaySpec(SIM, strategy, Map.of(), Allocator.UNLIMITED, false, false, 1, false);
  }

  PoolSpec poolSpec() {
    PoolSpec spec =
        PoolSpec.named("replay")
            .on(device.equals(SIM) ? SimDevice.NAME : device)
            .strategy(strategy)
            .maxReserved(capacity);
    for (Map.Entry<String, String> option : options.entrySet()) {
      spec = spec.option(option.getKey(), option.getValue());
    }
    return spec;
  }
}
