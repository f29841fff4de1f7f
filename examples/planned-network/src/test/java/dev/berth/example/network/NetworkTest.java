package dev.berth.example.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.planned.MemoryPlan;
import dev.berth.planned.PlanRequest;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkTest {
  private static final String GRAIN = "dev.berth.opencl.grain";

  private MemoryManager memory;

  @AfterEach
  void close() {
    System.clearProperty(GRAIN);
    memory.close();
  }

  @ParameterizedTest
  @CsvSource({"cpu:0, fine", "opencl:0, fine", "opencl:0, coarse"})
  void residentAndStreamedRunsBothMatchPlainArrays(
      String device, String grain, @TempDir Path folder) throws IOException {
    open(device, grain);
    Path file = folder.resolve("weights");
    Network.writeWeights(file);
    float[] expected = onTheHeap(file);
    Pool small =
        memory.createPool(PoolSpec.named("streamed").on(device).maxReserved(Files.size(file) / 8));

    assertThat(Main.run(file, false, memory.createPool(PoolSpec.named("resident").on(device))))
        .isEqualTo(expected);
    assertThat(Main.run(file, true, small)).isEqualTo(expected).doesNotContain(0f);
    assertThat(small.stats().liveBytes()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"opencl:0, fine", "opencl:0, coarse"})
  void swappingAndLateRequestsWorkOnSharedVirtualMemory(String device, String grain) {
    open(device, grain);
    try (MemoryPlan plan = new MemoryPlan()) {
      int kept = plan.request(PlanRequest.of(4096, 0, 7).usedAt(0, 6).swapped());
      plan.plan();
      plan.allocate(memory.createPool(PoolSpec.named("svm").on(device)));
      int inTheGap = plan.request(4096, 3, 4);
      int beside = plan.request(4096, 3, 4);

      plan.step(0);
      plan.slice(kept).fill((byte) 7);
      plan.step(3);
      plan.slice(inTheGap).fill((byte) 1);
      plan.slice(beside).fill((byte) 2);
      plan.step(6);

      byte[] found = new byte[4096];
      plan.slice(kept).read(0, MemorySegment.ofArray(found));
      assertThat(found).containsOnly(7);
      assertThat(plan.size()).isEqualTo(8192);
      assertThat(plan.slice(beside).device().name()).isEqualTo(device);
    }
  }

  private void open(String device, String grain) {
    System.setProperty(GRAIN, grain);
    memory = MemoryManager.open();
    boolean present = memory.devices().stream().anyMatch(each -> each.name().equals(device));
    assumeTrue(present || "true".equals(System.getenv("CI")), "needs an OpenCL device with SVM");
  }

  private static float[] onTheHeap(Path file) throws IOException {
    FloatBuffer weights =
        ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder()).asFloatBuffer();
    float[] values = new float[Network.WIDTH];
    Arrays.fill(values, 1);
    while (weights.hasRemaining()) {
      float[] next = new float[Network.WIDTH];
      for (int row = 0; row < next.length; row++) {
        float sum = 0;
        for (float value : values) {
          sum += weights.get() * value;
        }
        next[row] = (float) Math.tanh(sum);
      }
      values = next;
    }
    return values;
  }
}
