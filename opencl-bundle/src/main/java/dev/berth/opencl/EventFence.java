package dev.berth.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.berth.spi.Fence;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;

/**
 * A marker's event. It also passes when the work before it was aborted on a device that lives on,
 * since that work touches no memory any more.
 */
record EventFence(Driver driver, long event) implements Fence {
  @Override
  public boolean hasPassed() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment value = arena.allocate(JAVA_INT);
      driver.check(
          "clGetEventInfo",
          CL10.nclGetEventInfo(
              event, CL10.CL_EVENT_COMMAND_EXECUTION_STATUS, Integer.BYTES, value.address(), 0));
      int status = value.get(JAVA_INT, 0);
      if (status < 0) {
        driver.requireAlive("Queued work", status);
      }
      return status <= CL10.CL_COMPLETE;
    }
  }

  @Override
  public void await() {
    try (Arena arena = Arena.ofConfined()) {
      int status = CL10.nclWaitForEvents(1, arena.allocateFrom(JAVA_LONG, event).address());
      if (status == CL11.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
        driver.requireAlive("Queued work", status);
      } else {
        driver.check("clWaitForEvents", status);
      }
    }
  }

  @Override
  public void close() {
    driver.check("clReleaseEvent", CL10.clReleaseEvent(event));
  }
}
