package dev.berth.opencl;

import dev.berth.spi.HostBudget;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps allocations within a device's memory, and within the host's if that is where they come
 * from. Drivers such as PoCL grant more than there is. Thread-safe.
 *
 * @param taken shared by every allocator of the device
 */
record Budget(Hardware hardware, AtomicLong taken, HostBudget host) {
  boolean tryTake(long bytes) {
    long before;
    do {
      before = taken.get();
      if (bytes > hardware.totalBytes() - before) {
        return false;
      }
    } while (!taken.compareAndSet(before, before + bytes));
    if (hardware.usesHostMemory() && !host.tryTake(bytes)) {
      taken.addAndGet(-bytes);
      return false;
    }
    return true;
  }

  void giveBack(long bytes) {
    taken.addAndGet(-bytes);
    if (hardware.usesHostMemory()) {
      host.giveBack(bytes);
    }
  }

  long totalBytes() {
    long total = hardware.totalBytes();
    return hardware.usesHostMemory() ? Math.min(total, host.totalBytes()) : total;
  }

  long freeBytes() {
    long free = hardware.totalBytes() - taken.get();
    return hardware.usesHostMemory() ? Math.min(free, host.freeBytes()) : free;
  }
}
