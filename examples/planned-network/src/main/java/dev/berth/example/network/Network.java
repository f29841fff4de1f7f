package dev.berth.example.network;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.planned.Lifespan;
import dev.berth.planned.MemoryPlan;
import dev.berth.planned.PlanRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Dense layers with tanh between them. Step {@code i} of the plan computes layer {@code i}. */
final class Network implements AutoCloseable {
  static final int LAYERS = 48;
  static final int WIDTH = 512;
  private static final int VECTOR_BYTES = WIDTH * Float.BYTES;
  private static final int MATRIX_BYTES = WIDTH * VECTOR_BYTES;

  private final MemoryPlan plan = new MemoryPlan().lookAhead(2);
  private final int[] weights = new int[LAYERS];
  private final int[] activations = new int[LAYERS + 1];

  /** Plans and allocates the network, with its weights streamed from the file or else read once. */
  Network(Path file, boolean streamed, Allocator allocator) throws IOException {
    for (int i = 0; i <= LAYERS; i++) {
      // Written by the layer before it, and read by the one after.
      activations[i] = plan.request(floats(VECTOR_BYTES, Math.max(0, i - 1), i + 1));
    }
    for (int i = 0; i < LAYERS; i++) {
      PlanRequest matrix = floats(MATRIX_BYTES, i, i + 1).named("layer " + i);
      weights[i] =
          plan.request(
              streamed
                  ? matrix.backedBy(file, (long) i * MATRIX_BYTES)
                  : matrix.lifespan(Lifespan.MODEL));
    }
    plan.plan();
    plan.allocate(allocator);
    if (!streamed) {
      try (InputStream in = Files.newInputStream(file)) {
        for (int token : weights) {
          plan.slice(token).write(0, MemorySegment.ofArray(in.readNBytes(MATRIX_BYTES)));
        }
      }
    }
  }

  /** Writes random weights, one matrix after another. */
  static void writeWeights(Path file) throws IOException {
    Random random = new Random(1);
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int layer = 0; layer < LAYERS; layer++) {
        ByteBuffer matrix = ByteBuffer.allocate(MATRIX_BYTES).order(ByteOrder.nativeOrder());
        while (matrix.hasRemaining()) {
          matrix.putFloat(random.nextFloat(-0.1f, 0.1f));
        }
        out.write(matrix.array());
      }
    }
  }

  long size() {
    return plan.size();
  }

  float[] infer(float[] input) {
    plan.step(0);
    plan.slice(activations[0]).write(0, MemorySegment.ofArray(input));
    for (int layer = 0; layer < LAYERS; layer++) {
      plan.step(layer);
      dense(
          plan.slice(weights[layer]),
          plan.slice(activations[layer]),
          plan.slice(activations[layer + 1]));
    }
    float[] output = new float[WIDTH];
    plan.slice(activations[LAYERS]).read(0, MemorySegment.ofArray(output));
    return output;
  }

  @Override
  public void close() {
    plan.close();
  }

  private static PlanRequest floats(int bytes, int start, int end) {
    return PlanRequest.of(bytes, start, end).alignedTo(64);
  }

  private static void dense(Buffer weights, Buffer input, Buffer output) {
    try (Pin matrixPin = weights.pin();
        Pin inPin = input.pin();
        Pin outPin = output.pin()) {
      MemorySegment matrix = matrixPin.segment();
      MemorySegment in = inPin.segment();
      for (long row = 0; row < WIDTH; row++) {
        float sum = 0;
        for (long column = 0; column < WIDTH; column++) {
          sum +=
              matrix.getAtIndex(JAVA_FLOAT, row * WIDTH + column)
                  * in.getAtIndex(JAVA_FLOAT, column);
        }
        outPin.segment().setAtIndex(JAVA_FLOAT, row, (float) Math.tanh(sum));
      }
    }
  }
}
