package dev.berth.opencl;

/**
 * What a driver says about one of its devices.
 *
 * @param platform the {@code cl_platform_id}
 * @param id the {@code cl_device_id}
 * @param hasSvm whether it has coarse-grained buffers, the least that Berth needs
 * @param usesHostMemory whether its memory comes out of the host's
 */
record Hardware(
    long platform,
    long id,
    String name,
    String platformName,
    boolean hasSvm,
    boolean hasFineGrain,
    boolean usesHostMemory,
    long totalBytes,
    long largestAllocation) {

  @Override
  public String toString() {
    return name + " (" + platformName + ")";
  }
}
