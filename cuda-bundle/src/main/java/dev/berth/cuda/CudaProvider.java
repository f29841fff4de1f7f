package dev.berth.cuda;

import dev.berth.BerthException;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceProvider;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Offers every GPU of the CUDA driver, and page-locked memory. Any thread may call any method. */
public class CudaProvider implements DeviceProvider {
  private final String library;

  /** Guarded by this. */
  private @Nullable Findings findings;

  private record Findings(List<Device> devices, String diagnosis) {}

  /** Creates a provider that looks for devices when it is first asked. */
  public CudaProvider() {
    this(System.getProperty("os.name", "").startsWith("Windows") ? "nvcuda.dll" : "libcuda.so.1");
  }

  CudaProvider(String library) {
    this.library = library;
  }

  @Override
  public String kind() {
    return "cuda";
  }

  @Override
  public List<Device> devices() {
    return findings().devices();
  }

  @Override
  public String diagnosis() {
    return findings().diagnosis();
  }

  private synchronized Findings findings() {
    if (findings == null) {
      findings = look();
    }
    return findings;
  }

  private Findings look() {
    // Without a driver, touching JCuda would break its classes for the life of their loader.
    Optional<SymbolLookup> driver = openLibrary();
    if (driver.isEmpty()) {
      return none(
          "The CUDA driver, %s, is not installed. Install NVIDIA's driver (on Debian, nvidia-driver"
                  .formatted(library)
              + " and libcuda1); in a container, pass the GPUs in, as with docker run --gpus all.");
    }
    try {
      return offer(Survey.gpus(), new DirectCalls(driver.get()));
    } catch (BerthException e) {
      return none(String.valueOf(e.getMessage()));
    } catch (LinkageError e) {
      return none(
          "The CUDA driver is installed, but JCuda does not load. It needs Linux or Windows on"
              + " x86-64, and the C++ runtime (on Debian, libstdc++6): "
              + e.toString().lines().findFirst().orElse(""));
    }
  }

  private static Findings offer(List<Hardware> hardware, DirectCalls direct) {
    List<Context> contexts = hardware.stream().map(Context::new).toList();
    PageLocked pageLocked = new PageLocked(direct);
    List<Device> devices = new ArrayList<>();
    contexts.forEach(context -> devices.add(new GpuDevice(context, direct, pageLocked)));
    devices.add(new HostDevice(contexts, pageLocked));
    return new Findings(
        List.copyOf(devices),
        devices.stream()
            .map(device -> device.name() + " is " + device.description() + ".")
            .collect(Collectors.joining(" ")));
  }

  private static Findings none(String diagnosis) {
    return new Findings(List.of(), diagnosis);
  }

  @SuppressWarnings("restricted")
  private Optional<SymbolLookup> openLibrary() {
    try {
      return Optional.of(SymbolLookup.libraryLookup(library, Arena.global()));
    } catch (IllegalArgumentException missing) {
      return Optional.empty();
    }
  }
}
