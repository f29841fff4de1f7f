package dev.berth.benchmarks.subject;

import java.util.OptionalLong;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** Arrow's root allocator. Arrow chooses its backend once, so a JVM can open only one kind. */
final class ArrowSubject implements Subject {
  private final BufferAllocator allocator;
  private final MallocGrowth growth = new MallocGrowth();

  ArrowSubject(String backend) {
    System.setProperty("arrow.allocation.manager.type", backend);
    allocator = new RootAllocator();
  }

  @Override
  public Slots slots(int count) {
    ArrowBuf[] buffers = new ArrowBuf[count];
    return new Slots() {
      @Override
      public void allocate(int slot, int size) {
        buffers[slot] = allocator.buffer(size);
      }

      @Override
      public void release(int slot) {
        buffers[slot].close();
      }

      @Override
      public long address(int slot) {
        return buffers[slot].memoryAddress();
      }
    };
  }

  @Override
  public OptionalLong heldBytes() {
    return growth.bytes();
  }

  @Override
  public void close() {
    allocator.close();
  }
}
