package dev.berth.example.network;

import dev.berth.Allocator;
import dev.berth.MemoryManager;
import dev.berth.PoolSpec;
import dev.berth.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Runs the network twice: with all weights in memory, then streamed through a pool of 4 MiB. */
public final class Main {
  private Main() {}

  /** Takes the name of a device that the host can address; {@code cpu:0} by default. */
  public static void main(String[] args) throws IOException {
    String device = args.length > 0 ? args[0] : "cpu:0";
    Path file = Files.createTempFile("network", ".weights");
    try (MemoryManager memory = MemoryManager.open()) {
      Network.writeWeights(file);
      float[] resident = run(file, false, memory.createPool(PoolSpec.named("resident").on(device)));
      float[] streamed =
          run(
              file,
              true,
              memory.createPool(PoolSpec.named("streamed").on(device).maxReserved(4 << 20)));
      if (!Arrays.equals(resident, streamed)) {
        throw new IllegalStateException("The outputs differ");
      }
      System.out.println("The outputs are equal.");
    } finally {
      Files.delete(file);
    }
  }

  static float[] run(Path file, boolean streamed, Allocator pool) throws IOException {
    float[] input = new float[Network.WIDTH];
    Arrays.fill(input, 1);
    try (Network network = new Network(file, streamed, pool)) {
      float[] output = network.infer(input);
      System.out.printf(
          "%s: a block of %s, output %f, %f, ...%n",
          pool.name(), Sizes.format(network.size()), output[0], output[1]);
      return output;
    }
  }
}
