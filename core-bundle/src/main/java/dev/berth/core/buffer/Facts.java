package dev.berth.core.buffer;

import dev.berth.BufferInfo;
import dev.berth.DeviceInfo;
import dev.berth.Sizes;
import dev.berth.core.account.Account;
import java.util.Optional;

/**
 * What was true of a buffer at one moment.
 *
 * @param id its id in its pool
 * @param pool the pool's name
 * @param account the account that it counts against
 * @param device where its bytes are, or last were
 * @param size its size as requested
 * @param refCount its count
 * @param pins its open pins
 * @param isSpilled whether its bytes are off the device
 * @param tag its label
 */
public record Facts(
    long id,
    String pool,
    Account account,
    DeviceInfo device,
    long size,
    int refCount,
    int pins,
    boolean isSpilled,
    Optional<String> tag)
    implements BufferInfo {

  @Override
  public String allocator() {
    return account.path();
  }

  @Override
  public String toString() {
    return "buffer %d of %s (%s%s, count %d%s)"
        .formatted(
            id,
            allocator(),
            Sizes.format(size),
            tag.map(label -> ", " + label).orElse(""),
            refCount,
            pins == 0 ? "" : ", " + pins + " pinned");
  }
}
