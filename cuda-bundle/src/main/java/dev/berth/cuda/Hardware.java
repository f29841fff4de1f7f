package dev.berth.cuda;

import jcuda.driver.CUdevice;

/** What the driver says about one GPU, before it has a context. */
record Hardware(
    int ordinal, CUdevice device, String model, long totalBytes, boolean hasVirtualMemory) {
  String name() {
    return "cuda:" + ordinal;
  }
}
