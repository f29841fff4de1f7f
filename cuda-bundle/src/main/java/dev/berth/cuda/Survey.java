package dev.berth.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED;

import dev.berth.BerthException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import jcuda.driver.CUdevice;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** Starts the driver and lists its GPUs, without creating a context on any. */
final class Survey {
  /** CUDA 11.2. Calling a function that an older driver lacks would end the process. */
  private static final int OLDEST_VERSION = 11_020;

  private Survey() {}

  /** Returns at least one GPU, or throws with what to do about it. */
  static List<Hardware> gpus() {
    int[] version = new int[1];
    require("cuDriverGetVersion", () -> JCudaDriver.cuDriverGetVersion(version));
    if (version[0] < OLDEST_VERSION) {
      throw new BerthException(
          "The driver supports CUDA %d.%d, but Berth needs 11.2 or later. Update NVIDIA's driver."
              .formatted(version[0] / 1000, version[0] % 1000 / 10));
    }
    require("cuInit", () -> JCudaDriver.cuInit(0));
    int[] count = new int[1];
    require("cuDeviceGetCount", () -> JCudaDriver.cuDeviceGetCount(count));
    if (count[0] == 0) {
      throw refusal("cuDeviceGetCount", CUresult.CUDA_ERROR_NO_DEVICE);
    }
    List<Hardware> gpus = new ArrayList<>();
    for (int ordinal = 0; ordinal < count[0]; ordinal++) {
      gpus.add(describe(ordinal));
    }
    return gpus;
  }

  private static Hardware describe(int ordinal) {
    CUdevice device = new CUdevice();
    byte[] name = new byte[256];
    long[] total = new long[1];
    int[] virtualMemory = new int[1];
    require("cuDeviceGet", () -> JCudaDriver.cuDeviceGet(device, ordinal));
    require("cuDeviceGetName", () -> JCudaDriver.cuDeviceGetName(name, name.length, device));
    require("cuDeviceTotalMem", () -> JCudaDriver.cuDeviceTotalMem(total, device));
    require(
        "cuDeviceGetAttribute",
        () ->
            JCudaDriver.cuDeviceGetAttribute(
                virtualMemory, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, device));
    String model = new String(name, UTF_8).split("\0", 2)[0];
    return new Hardware(ordinal, device, model, total[0], virtualMemory[0] != 0);
  }

  private static void require(String function, IntSupplier call) {
    int status = Status.of(call);
    if (status != CUresult.CUDA_SUCCESS) {
      throw refusal(function, status);
    }
  }

  private static BerthException refusal(String function, int status) {
    String advice =
        switch (status) {
          case CUresult.CUDA_ERROR_NO_DEVICE ->
              "It sees no GPU: check nvidia-smi and CUDA_VISIBLE_DEVICES.";
          case CUresult.CUDA_ERROR_STUB_LIBRARY ->
              "That is the toolkit's stub: take its folder off the library path.";
          case CUresult.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ->
              "Its library and kernel module differ: reboot, or reinstall NVIDIA's driver.";
          default -> "Check that nvidia-smi works.";
        };
    return new BerthException(
        "The CUDA driver is installed, but %s gives %s. %s"
            .formatted(function, Status.name(status), advice));
  }
}
