package dev.berth.example.rpcmem;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.DeviceProvider;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * Offers {@code npu:0} where {@code libcdsprpc.so} can be loaded. The system property {@code
 * rpcmem.library} names another file. Any thread may call any method.
 */
public class RpcmemProvider implements DeviceProvider {
  private final List<Device> devices;
  private final String diagnosis;

  /** Looks for the library. */
  public RpcmemProvider() {
    this(System.getProperty("rpcmem.library", "libcdsprpc.so"));
  }

  RpcmemProvider(String library) {
    List<Device> found = List.of();
    String outcome = "Found " + library;
    try {
      found = List.of(new Npu(new Rpcmem(library)));
    } catch (IllegalArgumentException | NoSuchElementException e) {
      outcome = e.getMessage() + ". Install Qualcomm's FastRPC, or set rpcmem.library to its path";
    }
    this.devices = found;
    this.diagnosis = outcome;
  }

  @Override
  public final String kind() {
    return "npu";
  }

  @Override
  public final List<Device> devices() {
    return devices;
  }

  @Override
  public final String diagnosis() {
    return diagnosis;
  }

  private record Npu(Rpcmem rpcmem) implements Device {
    @Override
    public String name() {
      return "npu:0";
    }

    @Override
    public String description() {
      return "Qualcomm NPU (rpcmem system heap)";
    }

    @Override
    public DeviceAllocator open(DeviceContext context) {
      return new RpcmemAllocator(rpcmem, context.hostBudget());
    }
  }
}
