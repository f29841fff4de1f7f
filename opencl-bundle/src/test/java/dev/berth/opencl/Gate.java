package dev.berth.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;
import org.lwjgl.opencl.CL12;

/** Holds back all later work on a queue until it is opened. */
final class Gate implements AutoCloseable {
  private final long event;
  private boolean open;

  Gate(long context, long queue) {
    event = CL11.nclCreateUserEvent(context, 0);
    try (Arena arena = Arena.ofConfined()) {
      long events = arena.allocateFrom(JAVA_LONG, event).address();
      assertThat(CL12.nclEnqueueBarrierWithWaitList(queue, 1, events, 0)).isZero();
    }
  }

  synchronized void open() {
    if (!open) {
      open = true;
      assertThat(CL11.clSetUserEventStatus(event, CL10.CL_COMPLETE)).isZero();
    }
  }

  @Override
  public void close() {
    open();
    CL10.clReleaseEvent(event);
  }
}
