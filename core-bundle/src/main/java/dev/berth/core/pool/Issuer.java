package dev.berth.core.pool;

import dev.berth.Buffer;
import dev.berth.DeviceLostException;
import dev.berth.Request;
import dev.berth.Stream;
import dev.berth.core.account.Account;
import dev.berth.core.account.ChildAccount;
import dev.berth.core.account.Ledger;
import dev.berth.core.buffer.Allocation;
import dev.berth.core.buffer.BufferHandle;
import dev.berth.core.buffer.CountEvent;
import dev.berth.core.buffer.Group;
import dev.berth.core.buffer.Timeline;
import dev.berth.spi.RefCountListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a pool's buffers. Thread-safe.
 *
 * <p>A request is checked against the limits, then placed, then charged. So one that is over a
 * limit evicts nobody, and one that finds no room leaves no mark on the peaks.
 */
public final class Issuer {
  private static final Request NO_CHOICES = Request.of(0);

  private final PoolCore pool;
  private final Ledger ledger;
  private final Heaps heaps;

  /** Creates the issuer of a pool. */
  public Issuer(PoolCore pool) {
    this.pool = pool;
    this.ledger = pool.ledger();
    this.heaps = pool.heaps();
  }

  /**
   * Allocates a buffer. The commonest case needs none of the general path's steps. A miss takes
   * that path from its start: the JIT would inline a shortcut here, and all that it calls.
   */
  public Buffer allocate(Account account, long size) {
    Heap heap = heaps.current();
    if (heap != null
        && heap.servesUnzeroed(size)
        && account instanceof Ledger
        && account.isOpen()
        && pool.isPlain()) {
      Allocation cached = heap.cache().take(size);
      if (cached != null) {
        return cached.beginOrdinary(ledger);
      }
    }
    boolean valid = size >= 0 && size <= Request.MAX_SIZE;
    return allocate(account, size, valid ? NO_CHOICES : Request.of(size));
  }

  /** Allocates a buffer with the rarer choices. */
  public Buffer allocate(Account account, Request request) {
    return allocate(account, request.size(), request);
  }

  /** Allocates buffers that lie one after another. */
  public List<Buffer> allocateContiguous(Account account, long... sizes) {
    long total = 0;
    for (long size : sizes) {
      total = Request.of(total + Request.of(size).size()).size();
    }
    admit(account, total);
    Iterator<Buffer> members =
        allocateGroup(account, Arrays.stream(sizes).filter(size -> size > 0).boxed().toList());
    List<Buffer> buffers = new ArrayList<>();
    try {
      for (long size : sizes) {
        buffers.add(size > 0 ? members.next() : allocate(account, 0));
      }
    } catch (RuntimeException e) {
      members.forEachRemaining(buffers::add);
      buffers.forEach(Buffer::close);
      throw e;
    }
    return List.copyOf(buffers);
  }

  private BufferHandle allocate(Account account, long size, Request choices) {
    admit(account, size);
    Heap heap = heaps.current();
    Allocation allocation =
        heap != null && heap.isCacheable(size, choices.alignment()) && choices.stream().isEmpty()
            ? heap.cache().take(size)
            : null;
    if (allocation == null) {
      allocation = place(account, size, choices);
    }
    return issue(allocation, account, choices);
  }

  private void admit(Account account, long size) {
    pool.enter();
    account.requireOpen();
    Account obstacle = account.obstacleTo(size);
    if (obstacle != null) {
      throw pool.keeper().overLimit(account, obstacle, size);
    }
  }

  /** Returns a vacant allocation that is charged to the ledger. */
  private Allocation place(Account account, long size, Request choices) {
    Heap heap = heaps.await(choices.isFailFast());
    if (size == 0) {
      return charged(empty(account), account, 0);
    }
    long alignment = choices.alignment();
    if (choices.stream().isPresent()) {
      Allocation reused = reuse(heap, account, size, choices);
      if (reused != null) {
        return reused;
      }
    }
    boolean cacheable = heap.isCacheable(size, alignment);
    Allocation cached = cacheable ? heap.cache().search(size) : null;
    if (cached != null) {
      return charged(cached, account, size);
    }
    Extent extent =
        placeOnce(heap, cacheable ? SizeClass.size(SizeClass.of(size)) : size, alignment);
    if (extent == null) {
      Demand demand = Demand.of(size, alignment);
      extent = pool.keeper().makeRoom(demand, account, choices.isFailFast()).getFirst();
      cacheable = false;
    }
    Allocation allocation = occupy(extent, account);
    if (cacheable) {
      allocation.setBin(heap.cache());
    }
    return charged(allocation, account, size);
  }

  /** Looks for a block that only the request's own stream is still using. */
  private @Nullable Allocation reuse(Heap heap, Account account, long size, Request choices) {
    Timeline timeline = Timeline.of(choices.stream().orElseThrow());
    Quarantine.Entry entry = heap.quarantine().reuse(timeline, size, choices.alignment());
    if (entry == null) {
      return null;
    }
    Allocation allocation = occupy(entry.extent(), account);
    allocation.inherit(entry.marks());
    return charged(allocation, account, size);
  }

  /** If the device turns out to be lost, the pool's next one gets the request. */
  private static @Nullable Extent placeOnce(Heap heap, long size, long alignment) {
    try {
      return heap.place(size, alignment);
    } catch (DeviceLostException e) {
      if (heap.isSealed()) {
        return null;
      }
      throw e;
    }
  }

  private Iterator<Buffer> allocateGroup(Account account, List<Long> sizes) {
    if (sizes.isEmpty()) {
      return Collections.emptyIterator();
    }
    Demand demand = Demand.adjacent(sizes, heaps.await(false).habits().granule());
    List<Allocation> members =
        pool.keeper().makeRoom(demand, account, false).stream()
            .map(extent -> occupy(extent, account))
            .toList();
    Group group = Group.form(members, demand.offsets());
    List<Buffer> buffers = new ArrayList<>();
    try {
      for (int i = 0; i < members.size(); i++) {
        buffers.add(issue(charged(members.get(i), account, sizes.get(i)), account, NO_CHOICES));
      }
    } catch (RuntimeException e) {
      // The member that failed has cleaned up after itself.
      members.subList(buffers.size() + 1, members.size()).forEach(pool::dispose);
      buffers.forEach(Buffer::close);
      throw e;
    } finally {
      group.complete();
    }
    return buffers.iterator();
  }

  private Allocation occupy(Extent extent, Account account) {
    Allocation allocation = new Allocation(pool, account, extent);
    extent.setOwner(allocation);
    return allocation;
  }

  private Allocation empty(Account account) {
    Allocation allocation = new Allocation(pool, account, new Nowhere(heaps));
    pool.roster().addOffDevice(allocation);
    return allocation;
  }

  private Allocation charged(Allocation allocation, Account account, long size) {
    long id = ledger.charge(size);
    if (id == 0) {
      pool.dispose(allocation);
      throw pool.keeper().overLimit(account, ledger, size);
    }
    allocation.assign(id, size);
    if (!ledger.isOpen()) {
      // The pool closed meanwhile, and its manager may have stopped looking after it.
      pool.recycle(allocation);
      ledger.requireOpen();
    }
    return allocation;
  }

  /** Charges the accounts below the ledger, and starts the buffer's life. */
  private BufferHandle issue(Allocation allocation, Account account, Request choices) {
    long size = allocation.size();
    Account obstacle = ChildAccount.charge(account, ledger, size);
    if (obstacle != null) {
      pool.recycle(allocation);
      ledger.retract();
      throw pool.keeper().overLimit(account, obstacle, size);
    }
    boolean zero =
        choices.isZeroed() || (allocation.storage() instanceof Extent at && at.heap().zeroes());
    if (zero || pool.isHeard()) {
      return issueWithCare(allocation, account, choices, zero);
    }
    return begin(allocation, account, choices);
  }

  private static BufferHandle begin(Allocation allocation, Account account, Request choices) {
    allocation.touch();
    return allocation.begin(account, choices.tag().orElse(null), choices.alignment());
  }

  private BufferHandle issueWithCare(
      Allocation allocation, Account account, Request choices, boolean zero) {
    long id = allocation.id();
    BufferHandle buffer = begin(allocation, account, choices);
    try {
      if (pool.isHeard()) {
        long stream = choices.stream().map(Stream::nativeHandle).orElse(0L);
        var change = RefCountListener.Change.ALLOCATED;
        pool.tell(
            new CountEvent(
                change,
                pool.name(),
                account.path(),
                id,
                buffer.size(),
                1,
                stream,
                Optional.of(buffer)));
      }
      if (zero) {
        buffer.fill((byte) 0);
      }
    } catch (RuntimeException e) {
      buffer.revoke();
      throw e;
    }
    return buffer;
  }
}
