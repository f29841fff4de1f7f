package dev.berth.opencl;

import dev.berth.spi.HostAllocator;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL20;

/** Fine-grained SVM, which the host uses like its own memory. */
final class FineAllocator extends SvmAllocator implements HostAllocator {
  FineAllocator(Driver driver, Budget budget) {
    super(driver, budget, CL10.CL_MEM_READ_WRITE | CL20.CL_MEM_SVM_FINE_GRAIN_BUFFER);
  }

  @Override
  public MemorySegment view(Region region, long offset, long length) {
    return segment(region.address() + offset, length);
  }
}
