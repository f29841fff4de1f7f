package dev.berth.opencl;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.berth.BerthException;
import dev.berth.DeviceLostException;
import dev.berth.lwjgl.SharedDevice;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongToIntFunction;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;
import org.lwjgl.opencl.CL12;
import org.lwjgl.opencl.CL20;

/**
 * The commands that Berth gives one device, with their errors as exceptions. Thread-safe.
 *
 * <p>This package uses LWJGL's raw {@code ncl} methods: the others stop at 2 GiB, and some give
 * each thread, virtual ones too, a native stack of 64 KiB.
 */
final class Driver {
  private final String name;
  private final Hardware hardware;
  private final SharedDevice shared;

  Driver(String name, Hardware hardware) {
    this.name = name;
    this.hardware = hardware;
    this.shared = SharedDevice.of(hardware.platform(), hardware.id());
  }

  String name() {
    return name;
  }

  Hardware hardware() {
    return hardware;
  }

  SharedDevice shared() {
    return shared;
  }

  /** Copies between SVM or host addresses, and waits. */
  void copy(long from, long to, long length) {
    long queue = shared.transferQueue();
    check(
        "clEnqueueSVMMemcpy",
        CL20.nclEnqueueSVMMemcpy(queue, CL10.CL_TRUE, to, from, length, 0, 0, 0));
  }

  /** Queues such a copy, and lets it start. */
  void enqueueCopy(long queue, long from, long to, long length) {
    check(
        "clEnqueueSVMMemcpy",
        CL20.nclEnqueueSVMMemcpy(queue, CL10.CL_FALSE, to, from, length, 0, 0, 0));
    check("clFlush", CL10.clFlush(queue));
  }

  void fill(long address, long length, byte value) {
    long queue = shared.transferQueue();
    try (Arena arena = Arena.ofConfined()) {
      long pattern = arena.allocateFrom(JAVA_BYTE, value).address();
      complete(
          "clEnqueueSVMMemFill",
          event -> CL20.nclEnqueueSVMMemFill(queue, address, pattern, 1, length, 0, 0, event));
    }
  }

  void map(long address, long length) {
    long queue = shared.transferQueue();
    long access = CL10.CL_MAP_READ | CL10.CL_MAP_WRITE;
    check(
        "clEnqueueSVMMap",
        CL20.nclEnqueueSVMMap(queue, CL10.CL_TRUE, access, address, length, 0, 0, 0));
  }

  void unmap(long address) {
    long queue = shared.transferQueue();
    complete("clEnqueueSVMUnmap", event -> CL20.nclEnqueueSVMUnmap(queue, address, 0, 0, event));
  }

  long createQueue() {
    long context = shared.context();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment error = arena.allocate(JAVA_INT);
      long queue = CL10.nclCreateCommandQueue(context, hardware.id(), 0, error.address());
      check("clCreateCommandQueue", error.get(JAVA_INT, 0));
      return queue;
    }
  }

  /** Returns a queue's property of eight bytes. */
  long queueInfo(long queue, int key) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment value = arena.allocate(JAVA_LONG);
      check(
          "clGetCommandQueueInfo",
          CL10.nclGetCommandQueueInfo(queue, key, Long.BYTES, value.address(), 0));
      return value.get(JAVA_LONG, 0);
    }
  }

  /** Returns an event, which the caller releases, that ends with the work queued so far. */
  long mark(long queue) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment event = arena.allocate(JAVA_LONG);
      check(
          "clEnqueueMarkerWithWaitList",
          CL12.nclEnqueueMarkerWithWaitList(queue, 0, 0, event.address()));
      // Work that is only polled for may otherwise never start.
      int status = CL10.clFlush(queue);
      if (status != CL10.CL_SUCCESS) {
        CL10.clReleaseEvent(event.get(JAVA_LONG, 0));
      }
      check("clFlush", status);
      return event.get(JAVA_LONG, 0);
    }
  }

  /** Runs a command that cannot block. Only its event tells if it failed; clFinish does not. */
  private void complete(String call, LongToIntFunction enqueue) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment event = arena.allocate(JAVA_LONG);
      check(call, enqueue.applyAsInt(event.address()));
      int status = CL10.nclWaitForEvents(1, event.address());
      CL10.clReleaseEvent(event.get(JAVA_LONG, 0));
      check(call, status);
    }
  }

  void check(String call, int status) {
    if (status != CL10.CL_SUCCESS) {
      requireAlive(call, status);
      throw new BerthException(describe(call, status));
    }
  }

  /** OpenCL has no error that means "lost": a device is lost if it cannot even run a marker. */
  void requireAlive(String call, int status) {
    long queue = shared.transferQueue();
    if (CL12.nclEnqueueMarkerWithWaitList(queue, 0, 0, 0) != CL10.CL_SUCCESS
        || CL10.clFinish(queue) != CL10.CL_SUCCESS) {
      throw new DeviceLostException(describe(call, status) + ", and the device answers no more");
    }
  }

  String describe(String call, int status) {
    String meaning =
        switch (status) {
          case CL10.CL_MEM_OBJECT_ALLOCATION_FAILURE -> " (out of device memory)";
          case CL10.CL_OUT_OF_RESOURCES -> " (out of resources)";
          case CL10.CL_OUT_OF_HOST_MEMORY -> " (out of host memory)";
          case CL10.CL_INVALID_COMMAND_QUEUE -> " (invalid command queue)";
          case CL11.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST -> " (the command was aborted)";
          default -> "";
        };
    return name + ": " + call + " failed with OpenCL error " + status + meaning;
  }
}
