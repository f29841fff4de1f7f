package dev.berth.cpu;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;

/**
 * The host's memory, as far as the host budget allows. Any thread may call any method.
 *
 * <p>On Linux it offers virtual memory in huge pages. Elsewhere, or when the system property {@code
 * dev.berth.cpu.portable} is {@code true}, it uses only the C library's {@code malloc}.
 */
public class CpuDevice implements Device {
  private final boolean portable;

  /** Creates the device that suits this machine. */
  public CpuDevice() {
    this(Boolean.getBoolean("dev.berth.cpu.portable") || !LinuxAllocator.isSupported());
  }

  CpuDevice(boolean portable) {
    this.portable = portable;
  }

  @Override
  public final String name() {
    return "cpu:0";
  }

  @Override
  public final String description() {
    return portable ? "Host memory (malloc)" : "Host memory (mmap, 2 MiB pages)";
  }

  @Override
  public final DeviceAllocator open(DeviceContext context) {
    return portable
        ? new MallocAllocator(context.hostBudget())
        : new LinuxAllocator(context.hostBudget());
  }
}
