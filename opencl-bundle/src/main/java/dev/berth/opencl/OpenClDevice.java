package dev.berth.opencl;

import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;

/** One OpenCL device, in the kind of SVM that was chosen for it. */
record OpenClDevice(String name, Hardware hardware, boolean fineGrained) implements Device {
  @Override
  public String description() {
    return hardware + (fineGrained ? ", fine-grained SVM" : ", coarse-grained SVM");
  }

  @Override
  public DeviceAllocator open(DeviceContext context) {
    Driver driver = new Driver(name, hardware);
    Budget budget = new Budget(hardware, driver.shared().takenBytes(), context.hostBudget());
    return fineGrained ? new FineAllocator(driver, budget) : new CoarseAllocator(driver, budget);
  }
}
