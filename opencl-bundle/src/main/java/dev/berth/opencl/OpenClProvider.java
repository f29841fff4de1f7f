package dev.berth.opencl;

import dev.berth.lwjgl.OpenClLibrary;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Offers every OpenCL device that has shared virtual memory. Any thread may call any method. */
public class OpenClProvider implements DeviceProvider {
  private static final String INSTALL_DRIVER =
      "Install a driver for OpenCL 2.0 or later: your GPU vendor's, or PoCL for the CPU (on Debian,"
          + " pocl-opencl-icd).";

  private final String library;
  private final String grain;

  /** Guarded by this. */
  private @Nullable Findings findings;

  record Findings(List<Device> devices, String diagnosis) {}

  /** Creates a provider that looks for devices when it is first asked. */
  public OpenClProvider() {
    this(OpenClLibrary.name(), System.getProperty(Grain.PROPERTY, "auto"));
  }

  OpenClProvider(String library, String grain) {
    this.library = library;
    this.grain = grain;
  }

  @Override
  public String kind() {
    return "opencl";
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
    Optional<List<Hardware>> hardware = Survey.through(library);
    if (hardware.isEmpty()) {
      return new Findings(
          List.of(),
          "The OpenCL loader, %s, is not installed (on Debian, ocl-icd-libopencl1). %s"
              .formatted(library, INSTALL_DRIVER));
    }
    return choose(hardware.get(), Grain.parse(grain));
  }

  static Findings choose(List<Hardware> hardware, Grain grain) {
    List<Device> devices = new ArrayList<>();
    StringJoiner diagnosis = new StringJoiner(" ");
    for (Hardware each : hardware) {
      if (each.hasSvm()) {
        Device device = new OpenClDevice("opencl:" + devices.size(), each, grain.isFineOn(each));
        devices.add(device);
        diagnosis.add(device.name() + " is " + device.description() + ".");
      } else {
        diagnosis.add(each + " has no shared virtual memory.");
      }
    }
    if (hardware.isEmpty()) {
      diagnosis.add("The OpenCL loader is installed, but no driver offers a device.");
    }
    if (devices.isEmpty()) {
      diagnosis.add(INSTALL_DRIVER);
    }
    return new Findings(List.copyOf(devices), diagnosis.toString());
  }
}
