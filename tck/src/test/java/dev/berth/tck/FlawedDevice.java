package dev.berth.tck;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import java.lang.foreign.MemorySegment;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A device with every capability, which is right except for the flaws that it is given. */
class FlawedDevice implements Device {
  final LazyStreams streams = new LazyStreams(this);
  final Queue<MemorySegment> wipedOnClose = new ConcurrentLinkedQueue<>();
  volatile boolean driverEnded;

  private final Set<Flaw> flaws;

  FlawedDevice(Flaw... flaws) {
    this.flaws = Set.of(flaws);
  }

  final boolean has(Flaw flaw) {
    return flaws.contains(flaw);
  }

  /** Throws as a driver would, if the device has the flaw and the call runs into it. */
  final void failIf(Flaw flaw, boolean triggered) {
    if (triggered && has(flaw)) {
      throw new IllegalStateException(flaw.name());
    }
  }

  @Override
  public String name() {
    return has(Flaw.NAME_WITHOUT_INDEX) ? "fake" : "fake:0";
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    return new FlawedAllocator(this, context.hostBudget());
  }
}
