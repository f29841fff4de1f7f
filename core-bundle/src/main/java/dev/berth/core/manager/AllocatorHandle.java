package dev.berth.core.manager;

import dev.berth.Allocator;
import dev.berth.AllocatorStats;
import dev.berth.Buffer;
import dev.berth.DeviceInfo;
import dev.berth.Request;
import dev.berth.core.account.Account;
import dev.berth.core.buffer.PinningArena;
import dev.berth.core.pool.Holder;
import dev.berth.core.pool.Issuer;
import java.lang.foreign.Arena;
import java.util.List;

/** The application's handle to one account of a pool. */
sealed class AllocatorHandle implements Allocator, Holder permits PoolHandle {
  final ManagedPool pool;
  private final Issuer issuer;
  private final Account account;

  AllocatorHandle(ManagedPool pool, Account account) {
    this.pool = pool;
    this.issuer = pool.issuer();
    this.account = account;
  }

  @Override
  public final Account account() {
    return account;
  }

  @Override
  public String name() {
    return account.path();
  }

  @Override
  public final DeviceInfo device() {
    return pool.core().heaps().awaitDevice();
  }

  @Override
  public final Buffer allocate(long size) {
    return issuer.allocate(account, size);
  }

  @Override
  public final Buffer allocate(Request request) {
    return issuer.allocate(account, request);
  }

  @Override
  public final List<Buffer> allocateContiguous(long... sizes) {
    return issuer.allocateContiguous(account, sizes.clone());
  }

  @Override
  public final Allocator child(String name, long limit) {
    pool.core().enter();
    return new AllocatorHandle(pool, account.openChild(name, limit));
  }

  @Override
  public final Arena newArena() {
    pool.core().enter();
    account.requireOpen();
    DeviceInfo device = device();
    if (device.hostReach() == DeviceInfo.Reach.NONE) {
      throw new UnsupportedOperationException(
          "The host cannot address the memory of " + device.name() + ", so it has no arenas");
    }
    return new PinningArena(this);
  }

  @Override
  public AllocatorStats stats() {
    return account.stats();
  }

  @Override
  public void close() {
    pool.close(account);
  }

  @Override
  public String toString() {
    return "allocator " + account.path();
  }
}
