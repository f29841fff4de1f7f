package dev.berth.lwjgl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opencl.CL10;

/**
 * What all generations of one OpenCL device share: its context, its queues and the memory that is
 * taken from it. They last as long as this bundle, and so do the kernels that applications build in
 * the context. Thread-safe.
 */
public final class SharedDevice {
  private static final Map<Long, SharedDevice> BY_ID = new ConcurrentHashMap<>();

  private final long platform;
  private final long device;
  private final AtomicLong takenBytes = new AtomicLong();
  private final NavigableMap<Long, Long> endByStart = new ConcurrentSkipListMap<>();

  /** How many users each queue has that a wait for the device covers. Guarded by itself. */
  private final Map<Long, Integer> watched = new HashMap<>();

  /** Written under this object's monitor. */
  private volatile @Nullable Handles handles;

  private record Handles(long context, long applicationQueue, long transferQueue) {}

  private SharedDevice(long platform, long device) {
    this.platform = platform;
    this.device = device;
  }

  /** Returns the state of a {@code cl_device_id}. LWJGL starts only once a handle is asked for. */
  public static SharedDevice of(long platform, long device) {
    return BY_ID.computeIfAbsent(device, _ -> new SharedDevice(platform, device));
  }

  /** Returns the {@code cl_context}. */
  public long context() {
    return handles().context();
  }

  /** Returns the queue that is offered to applications. */
  public long applicationQueue() {
    return handles().applicationQueue();
  }

  /** Returns the queue for Berth's own transfers, which no application's work holds up. */
  public long transferQueue() {
    return handles().transferQueue();
  }

  /** Returns the count of allocated bytes. Drivers keep none that can be read. */
  public AtomicLong takenBytes() {
    return takenBytes;
  }

  /** Notes shared virtual memory that was allocated in this context. */
  public void allocated(long address, long size) {
    endByStart.put(address, address + size);
  }

  /** Undoes {@link #allocated}, before the memory is freed. */
  public void freeing(long address) {
    endByStart.remove(address);
  }

  /** Returns whether an address was allocated in the context of another device. */
  public boolean isForeign(long address) {
    return BY_ID.values().stream().anyMatch(other -> other.device != device && other.owns(address));
  }

  /** Adds a user of a queue that {@link #retainWatched} lists. */
  public void watch(long queue) {
    synchronized (watched) {
      watched.merge(queue, 1, Integer::sum);
    }
  }

  /** Undoes one {@link #watch}. */
  public void unwatch(long queue) {
    synchronized (watched) {
      watched.computeIfPresent(queue, (_, users) -> users == 1 ? null : users - 1);
    }
  }

  /** Returns the queues that can hold applications' work. The caller releases each. */
  public List<Long> retainWatched() {
    synchronized (watched) {
      for (long queue : watched.keySet()) {
        CL10.clRetainCommandQueue(queue);
      }
      return List.copyOf(watched.keySet());
    }
  }

  private boolean owns(long address) {
    Map.Entry<Long, Long> range = endByStart.floorEntry(address);
    return range != null && address < range.getValue();
  }

  private Handles handles() {
    Handles known = handles;
    return known != null ? known : createOnce();
  }

  private synchronized Handles createOnce() {
    Handles created = handles;
    if (created == null) {
      created = Signals.preservedDuring(this::create);
      watch(created.applicationQueue());
      handles = created;
    }
    return created;
  }

  private Handles create() {
    OpenClLibrary.link();
    try (Arena arena = Arena.ofConfined()) {
      long properties =
          arena.allocateFrom(JAVA_LONG, CL10.CL_CONTEXT_PLATFORM, platform, 0).address();
      long devices = arena.allocateFrom(JAVA_LONG, device).address();
      MemorySegment error = arena.allocate(JAVA_INT);
      long context = CL10.nclCreateContext(properties, 1, devices, 0, 0, error.address());
      if (context == 0) {
        throw failure("clCreateContext", error);
      }
      long first = CL10.nclCreateCommandQueue(context, device, 0, error.address());
      long second =
          first == 0 ? 0 : CL10.nclCreateCommandQueue(context, device, 0, error.address());
      if (second == 0) {
        if (first != 0) {
          CL10.clReleaseCommandQueue(first);
        }
        CL10.clReleaseContext(context);
        throw failure("clCreateCommandQueue", error);
      }
      return new Handles(context, first, second);
    }
  }

  private static IllegalStateException failure(String call, MemorySegment error) {
    return new IllegalStateException(call + " failed with OpenCL error " + error.get(JAVA_INT, 0));
  }
}
