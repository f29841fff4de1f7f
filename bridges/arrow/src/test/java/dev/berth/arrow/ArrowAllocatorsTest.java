package dev.berth.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.berth.Allocator;
import dev.berth.MemoryManager;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import dev.berth.admin.ManagerSpec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrowAllocatorsTest {
  private final RemoteDevice svm = new RemoteDevice(true);
  private final MemoryManager memory =
      ManagerSpec.discovering().with(svm).with(new RemoteDevice(false)).open();
  private final Pool pool = memory.createPool(PoolSpec.named("arrow").on("cpu:0", "npu:0"));
  private final BufferAllocator arrow = ArrowAllocators.over(pool);

  @AfterEach
  void bothSidesBooksEndAtZero() {
    try (memory;
        arrow) {
      assertThat(arrow.getAllocatedMemory()).isZero();
      assertThat(memory.pools()).allSatisfy(each -> assertThat(each.stats().liveBytes()).isZero());
    }
  }

  @Test
  void vectorsGrowAndBothSidesCountTheSameBytes() {
    try (IntVector numbers = new IntVector("numbers", arrow)) {
      for (int row = 0; row < 1_000_000; row++) {
        numbers.setSafe(row, 3 * row);
      }

      assertThat(numbers.get(7)).isEqualTo(21);
      assertThat(numbers.get(999_999)).isEqualTo(2_999_997);
      assertThat(numbers.getDataBufferAddress() % 64).isZero();
      assertThat(pool.stats().liveBytes())
          .isEqualTo(arrow.getAllocatedMemory())
          .isGreaterThan(4_000_000);
      assertThat(pool.stats().allocations()).isGreaterThan(5);
    }
  }

  @Test
  void aVectorTransfersBetweenAllocatorsWithoutACopyAndOutlivesTheFirst() {
    try (BufferAllocator sink = arrow.newChildAllocator("sink", 0, Long.MAX_VALUE);
        IntVector received = new IntVector("received", sink)) {
      long address;
      try (BufferAllocator scan = arrow.newChildAllocator("scan", 0, Long.MAX_VALUE);
          IntVector scanned = new IntVector("scanned", scan)) {
        scanned.setSafe(0, 42);
        scanned.setValueCount(1);
        address = scanned.getDataBufferAddress();
        scanned.makeTransferPair(received).transfer();
      }

      assertThat(received.get(0)).isEqualTo(42);
      assertThat(received.getDataBufferAddress()).isEqualTo(address);
      assertThat(pool.stats().liveBytes()).isEqualTo(sink.getAllocatedMemory()).isPositive();
    }
  }

  @Test
  void batchesRoundTripThroughAnIpcStream() throws IOException {
    ByteArrayOutputStream wire = new ByteArrayOutputStream();
    try (VarCharVector names = new VarCharVector("name", arrow);
        VectorSchemaRoot batch = VectorSchemaRoot.of(names);
        ArrowStreamWriter writer = new ArrowStreamWriter(batch, null, wire)) {
      for (int rows : new int[] {5000, 0, 3}) {
        batch.allocateNew();
        for (int row = 0; row < rows; row += 2) {
          names.setSafe(row, ("row " + row).getBytes(UTF_8));
        }
        batch.setRowCount(rows);
        writer.writeBatch();
      }
    }

    try (ArrowStreamReader reader =
        new ArrowStreamReader(new ByteArrayInputStream(wire.toByteArray()), arrow)) {
      VectorSchemaRoot batch = reader.getVectorSchemaRoot();
      for (int rows : new int[] {5000, 0, 3}) {
        assertThat(reader.loadNextBatch()).isTrue();
        assertThat(batch.getRowCount()).isEqualTo(rows);
        for (int row = 0; row < rows; row++) {
          assertThat(String.valueOf(batch.getVector(0).getObject(row)))
              .isEqualTo(row % 2 == 0 ? "row " + row : "null");
        }
      }
      assertThat(pool.stats().liveBytes()).isPositive();
    }
  }

  @Test
  void aColumnOfAPowerOfTwoRowsTakesLittleMoreThanItsValues() {
    try (IntVector numbers = new IntVector("numbers", arrow)) {
      numbers.allocateNew(1 << 16);

      assertThat(numbers.getValueCapacity()).isGreaterThanOrEqualTo(1 << 16);
      assertThat(pool.stats().liveBytes()).isEqualTo((4 << 16) * 9 / 8);
    }
  }

  @Test
  void anotherThreadMayFree() {
    ArrowBuf buffer = arrow.buffer(4096);

    CompletableFuture.runAsync(buffer::close).join();

    assertThat(pool.stats().liveBuffers()).isZero();
  }

  @Test
  void berthsRefusalArrivesAsArrowsOwnWithTheExplanationAsItsCause() {
    try (Allocator tenant = pool.child("tenant", 1 << 20);
        BufferAllocator limited = ArrowAllocators.over(tenant);
        ArrowBuf _ = limited.buffer(1 << 20)) {
      assertThatExceptionOfType(OutOfMemoryException.class)
          .isThrownBy(() -> limited.buffer(64))
          .havingCause()
          .isInstanceOf(OutOfDeviceMemoryException.class)
          .withMessageContaining("arrow/tenant");
      assertThatExceptionOfType(OutOfMemoryException.class)
          .isThrownBy(() -> limited.buffer(Long.MAX_VALUE - (1 << 20)));
      assertThat(limited.getAllocatedMemory()).isEqualTo(1 << 20);
    }
  }

  @Test
  void arrowsBytesStayPutThroughDefragmentingAndClearing() {
    ArrowBuf hole = arrow.buffer(4 << 20);
    try (ArrowBuf buffer = arrow.buffer(4 << 20)) {
      buffer.setLong(8, 77);
      hole.close();

      pool.defragment();
      pool.clear();

      assertThat(buffer.getLong(8)).isEqualTo(77);
    }
  }

  @Test
  void memoryThatTheHostCannotAddressIsRefusedAtOnce() {
    Pool remote = memory.createPool(PoolSpec.named("remote").on("npu:0"));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> ArrowAllocators.over(remote))
        .withMessageContaining("remote is on npu:0");
  }

  @Test
  void aPoolThatHasMovedOutOfReachGivesArrowNoMore() {
    pool.moveTo("npu:0");

    assertThatExceptionOfType(OutOfMemoryException.class)
        .isThrownBy(() -> arrow.buffer(64))
        .withMessageContaining("npu:0");
  }

  @Test
  void memoryThatNeedsMappingStaysMappedUntilAnyThreadFreesIt() {
    try (BufferAllocator mapped =
        ArrowAllocators.over(memory.createPool(PoolSpec.named("svm").on("svm:0")))) {
      ArrowBuf buffer = mapped.buffer(64);
      buffer.setLong(0, 5);
      assertThat(svm.openViews).hasValue(1);

      CompletableFuture.runAsync(buffer::close).join();

      assertThat(svm.openViews).hasValue(0);
    }
  }
}
