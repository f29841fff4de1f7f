package dev.berth.stress.device;

import dev.berth.DeviceInfo.Reach;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An accelerator with real bytes that forgives nothing. All its generations share one capacity and
 * one set of streams, as those of real hardware do. Thread-safe: its monitor guards all its parts.
 */
public final class StrictDevice implements Device {
  final Model model;
  final Faults faults;
  final Breaches breaches = new Breaches();
  final Memory memory;
  final Map<Long, LateQueue> queues = new HashMap<>();
  final Set<Object> allocators = Collections.newSetFromMap(new IdentityHashMap<>());
  long lastStream;
  int fences;
  int views;

  /**
   * What kind of hardware it is.
   *
   * @param name its {@code kind:index}
   * @param capacity its bytes
   * @param alignment what every buffer is aligned to
   * @param reach how the host gets at its memory
   * @param paged whether it has virtual memory
   */
  public record Model(String name, long capacity, long alignment, Reach reach, boolean paged) {}

  /** Creates one that fails where {@code faults} says. */
  public StrictDevice(Model model, Faults faults) {
    this.model = model;
    this.faults = faults;
    this.memory = new Memory(model.capacity(), breaches);
  }

  @Override
  public String name() {
    return model.name();
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    faults.check(Call.OPEN);
    synchronized (this) {
      StrictAllocator allocator = new StrictAllocator(this);
      allocators.add(allocator);
      return allocator;
    }
  }

  /** Queues a kernel that sets a range of this device's memory, or the host's, to one value. */
  @SuppressWarnings("restricted") // Kernels know only addresses.
  public synchronized void launchFill(long stream, long address, long length, byte value) {
    Optional<Region> region = memory.regionAt(address);
    if (region.isEmpty()) {
      queue(stream).add(() -> MemorySegment.ofAddress(address).reinterpret(length).fill(value));
      return;
    }
    Object owner = memory.ownerOf(region.get());
    long offset = address - region.get().address();
    queue(stream).add(() -> memory.bytes(owner, region.get(), offset, length).fill(value));
  }

  /** Returns the calls so far that broke the plugin contract. */
  public List<String> breaches() {
    return breaches.all().stream().map(breach -> name() + ": " + breach).toList();
  }

  /** Returns what was taken and not given back. Bare addresses are due when an allocator closes. */
  public synchronized List<String> holdings() {
    List<String> held = new ArrayList<>();
    Map.of(
            "bytes", model.capacity() - memory.freeBytes(),
            "views", (long) views,
            "streams", (long) queues.size(),
            "fences", (long) fences)
        .forEach(
            (what, count) -> {
              if (count != 0) {
                held.add(name() + " still holds " + count + " " + what);
              }
            });
    return held;
  }

  /** Returns how many of its allocators are open. */
  public synchronized int openAllocators() {
    return allocators.size();
  }

  LateQueue queue(long stream) {
    LateQueue queue = queues.get(stream);
    if (queue == null) {
      throw breaches.note("a stream was used after it was destroyed");
    }
    return queue;
  }
}
