package dev.berth.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Stream;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.Fence;
import dev.berth.spi.HostAccess;
import dev.berth.spi.HostAllocator;
import dev.berth.spi.Region;
import dev.berth.spi.Streams;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Real host memory with a capacity, streams whose work runs late, and a hook into every call. */
final class TestDevice implements Device {
  final Set<Region> regions = ConcurrentHashMap.newKeySet();
  final AtomicInteger openAllocators = new AtomicInteger();
  final AtomicInteger openFences = new AtomicInteger();
  final AtomicInteger synchronizations = new AtomicInteger();
  final Map<Long, LateStream> streams;

  /** Is told the name of each call before it takes effect, and may throw or block. */
  volatile Consumer<String> hook = _ -> {};

  private final String name;
  private final long capacity;
  private final boolean reachable;

  private record Memory(Arena arena, MemorySegment bytes) implements Region {
    @Override
    public long size() {
      return bytes.byteSize();
    }

    @Override
    public long address() {
      return bytes.address();
    }
  }

  /** Work that runs only when someone waits for it. */
  static final class LateStream {
    private final Deque<Runnable> work = new ArrayDeque<>();

    synchronized void add(Runnable step) {
      work.add(step);
    }

    synchronized void runUntil(BooleanSupplier done) {
      while (!work.isEmpty() && !done.getAsBoolean()) {
        work.remove().run();
      }
    }

    void finish() {
      runUntil(() -> false);
    }
  }

  private TestDevice(String name, long capacity, boolean reachable, Map<Long, LateStream> streams) {
    this.name = name;
    this.capacity = capacity;
    this.reachable = reachable;
    this.streams = streams;
  }

  static TestDevice host(String name, long capacity) {
    return new TestDevice(name, capacity, true, new ConcurrentHashMap<>());
  }

  /** Returns a device whose memory the host cannot address. */
  static TestDevice accelerator(String name, long capacity) {
    return new TestDevice(name, capacity, false, new ConcurrentHashMap<>());
  }

  /** Returns the same hardware behind a new plugin. */
  TestDevice updated() {
    return new TestDevice(name, capacity, reachable, streams);
  }

  long usedBytes() {
    return regions.stream().mapToLong(Region::size).sum();
  }

  LateStream queueOf(Stream stream) {
    return streams.get(stream.nativeHandle());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    hook.accept("open");
    openAllocators.incrementAndGet();
    return new Opened();
  }

  private final class Opened implements HostAllocator, Streams {
    @Override
    @SuppressWarnings("MustBeClosedChecker")
    public synchronized Region allocate(long size, long alignment) {
      hook.accept("allocate");
      if (size > freeBytes()) {
        return null;
      }
      Arena arena = Arena.ofShared();
      Memory memory = new Memory(arena, arena.allocate(size, alignment).fill((byte) 0xEE));
      regions.add(memory);
      return memory;
    }

    @Override
    public void free(Region region) {
      hook.accept("free");
      assertThat(regions.remove(region)).as("the region is out").isTrue();
      ((Memory) region).arena().close();
    }

    @Override
    public MemorySegment view(Region region, long offset, long length) {
      hook.accept("access");
      return ((Memory) region).bytes().asSlice(offset, length);
    }

    @Override
    public long totalBytes() {
      return capacity;
    }

    @Override
    public long freeBytes() {
      return capacity - usedBytes();
    }

    @Override
    public long alignment() {
      return 64;
    }

    @Override
    public void synchronize() {
      synchronizations.incrementAndGet();
      streams.values().forEach(LateStream::finish);
    }

    @Override
    public <T> Optional<T> capability(Class<T> type) {
      return type == HostAccess.class && !reachable
          ? Optional.empty()
          : HostAllocator.super.capability(type);
    }

    @Override
    public long context() {
      return System.identityHashCode(streams);
    }

    @Override
    public long createStream() {
      long handle = ThreadLocalRandom.current().nextLong();
      streams.put(handle, new LateStream());
      return handle;
    }

    @Override
    public void destroyStream(long stream) {
      streams.remove(stream);
    }

    @Override
    public Fence record(long stream) {
      LateStream queue = streams.get(stream);
      AtomicBoolean passed = new AtomicBoolean();
      queue.add(() -> passed.set(true));
      openFences.incrementAndGet();
      return new Fence() {
        @Override
        public boolean hasPassed() {
          return passed.get();
        }

        @Override
        public void await() {
          queue.runUntil(passed::get);
        }

        @Override
        public void close() {
          openFences.decrementAndGet();
        }
      };
    }

    @Override
    public void copy(
        long stream, Region from, long fromOffset, Region to, long toOffset, long length) {
      streams.get(stream).add(() -> copy(from, fromOffset, to, toOffset, length));
    }

    @Override
    public void read(long stream, Region region, long offset, MemorySegment into) {
      streams.get(stream).add(() -> read(region, offset, into));
    }

    @Override
    public void write(long stream, Region region, long offset, MemorySegment from) {
      streams.get(stream).add(() -> write(region, offset, from));
    }

    @Override
    public void close() {
      openAllocators.decrementAndGet();
    }
  }
}
