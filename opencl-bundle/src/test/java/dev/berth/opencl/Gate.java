package dev.berth.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;
import org.lwjgl.opencl.CL12;

/** Holds back all later work on a queue until it is opened. */
final class Gate implements AutoCloseable {
  private final long event;

  /** PoCL 3.1 ends the process if it aborts a command whose event nobody holds. */
  private final long barrier;

  private boolean ended;

  Gate(long context, long queue) {
    event = CL11.nclCreateUserEvent(context, 0);
    try (Arena arena = Arena.ofConfined()) {
      long events = arena.allocateFrom(JAVA_LONG, event).address();
      MemorySegment queued = arena.allocate(JAVA_LONG);
      assertThat(CL12.nclEnqueueBarrierWithWaitList(queue, 1, events, queued.address())).isZero();
      barrier = queued.get(JAVA_LONG, 0);
    }
  }

  void open() {
    end(CL10.CL_COMPLETE);
  }

  /** Aborts the work that is held back. */
  void fail() {
    end(CL10.CL_OUT_OF_RESOURCES);
  }

  private synchronized void end(int status) {
    if (!ended) {
      ended = true;
      assertThat(CL11.clSetUserEventStatus(event, status)).isZero();
    }
  }

  @Override
  public void close() {
    open();
    CL10.clReleaseEvent(barrier);
    CL10.clReleaseEvent(event);
  }
}
