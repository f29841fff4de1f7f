package dev.berth.pools;

import dev.berth.cpu.CpuDevice;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.Fence;
import dev.berth.spi.Streams;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A device with a stream whose work is not done until somebody waits for it. */
final class QueueingDevice implements Device, Fence {
  private final Queue<Runnable> work = new ConcurrentLinkedQueue<>();
  private final String name;

  QueueingDevice(String name) {
    this.name = name;
  }

  @SuppressWarnings("restricted")
  void queueFill(long address, long length, byte value) {
    work.add(() -> MemorySegment.ofAddress(address).reinterpret(length).fill(value));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    DeviceAllocator host = new CpuDevice().open(context);
    return (DeviceAllocator)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DeviceAllocator.class, Streams.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "capability" ->
                      Optional.of(proxy).filter(((Class<?>) arguments[0])::isInstance);
                  case "context", "createStream" -> 1L;
                  case "record" -> this;
                  case "destroyStream" -> null;
                  default -> method.invoke(host, arguments);
                });
  }

  @Override
  public boolean hasPassed() {
    return work.isEmpty();
  }

  @Override
  public void await() {
    for (Runnable next; (next = work.poll()) != null; ) {
      next.run();
    }
  }

  @Override
  public void close() {}
}
