package dev.berth.arrow;

import dev.berth.cpu.CpuDevice;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.HostAccess;
import dev.berth.spi.Region;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** The CPU's memory, offered as an accelerator's: out of the host's reach, or only once mapped. */
final class RemoteDevice implements Device {
  final AtomicInteger openViews = new AtomicInteger();
  private final boolean mappable;

  RemoteDevice(boolean mappable) {
    this.mappable = mappable;
  }

  @Override
  public String name() {
    return mappable ? "svm:0" : "npu:0";
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    DeviceAllocator cpu = new CpuDevice().open(context);
    HostAccess views = counted(cpu.capability(HostAccess.class).orElseThrow());
    return (DeviceAllocator)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DeviceAllocator.class},
            (_, method, arguments) ->
                method.getName().equals("capability")
                    ? Optional.of(views).filter(_ -> mappable && arguments[0] == HostAccess.class)
                    : method.invoke(cpu, arguments));
  }

  private HostAccess counted(HostAccess direct) {
    return new HostAccess() {
      @Override
      public MemorySegment view(Region region, long offset, long length) {
        openViews.incrementAndGet();
        return direct.view(region, offset, length);
      }

      @Override
      public void endView(Region region, long offset, long length) {
        openViews.decrementAndGet();
      }

      @Override
      public boolean isDirect() {
        return false;
      }
    };
  }
}
