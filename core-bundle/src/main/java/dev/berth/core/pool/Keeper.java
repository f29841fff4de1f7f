package dev.berth.core.pool;

import dev.berth.OutOfDeviceMemoryException;
import dev.berth.core.account.Account;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.BufferHandle;
import java.util.List;

/** What a pool asks of the layers above it, which move buffers and make room. */
public interface Keeper {
  /**
   * Places a demand that did not fit at once.
   *
   * @throws OutOfDeviceMemoryException if nothing helps
   */
  List<Extent> makeRoom(Demand demand, Account account, boolean failFast);

  /** Reports that a request would pass the limit of {@code obstacle}, and returns the error. */
  OutOfDeviceMemoryException overLimit(Account account, Account obstacle, long size);

  /** Leaves one pin on each buffer's allocation, with its bytes on the device, or on none. */
  void pinResident(List<BufferHandle> buffers);

  /** Makes the move that an allocation is wanted for, if that is possible now. Never throws. */
  void settle(Allocation allocation);

  /** Has the background look for buffers that are in the wrong place. Never blocks. */
  void wake();

  /** Does what the background would, for a confined pool on its own thread. Never throws. */
  void doChores();
}
