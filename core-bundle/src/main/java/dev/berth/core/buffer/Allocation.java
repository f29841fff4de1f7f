package dev.berth.core.buffer;

import static java.util.Objects.requireNonNull;

import dev.berth.core.account.Account;
import dev.berth.core.account.Ledger;
import dev.berth.core.lock.Backoff;
import dev.berth.core.lock.Fields;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The core's record of a buffer. Applications hold a {@link BufferHandle} to it, which the core
 * does not keep, so that a forgotten handle can be collected and noticed.
 *
 * <p>The {@link StateWord} guards the other fields. They are written while the allocation is vacant
 * or claimed, and are stable for whoever holds a pin.
 */
public final class Allocation {
  private static final VarHandle STATE = Fields.handle(MethodHandles.lookup(), "state", long.class);

  // What the cached path touches comes first, so that it tends to share a cache line.
  private final Home home;
  private @Nullable Bin bin;
  private volatile long state;
  private long id;
  private long size;

  /** Whether the next three fields have their usual values, so that nobody need look at them. */
  private boolean ordinary;

  private Account account;
  private @Nullable String tag;
  private byte alignmentShift;

  private @Nullable Storage storage;
  private @Nullable Group group;

  /** An earlier copy in the spill file, kept so that unchanged bytes are not written again. */
  private @Nullable Storage shadow;

  /** Stream work on the bytes. Holders of pins replace it under this object's monitor. */
  private volatile @Nullable Marks marks;

  /** Whether a pin has shown the address to work that the core cannot see. */
  private boolean exposed;

  /** When it was last pinned, in a pool that spills. A hint: races are harmless. */
  private long lastUse;

  private @Nullable History history;

  /** Creates a vacant allocation. */
  public Allocation(Home home, Account account, Storage storage) {
    this.home = home;
    this.account = account;
    this.storage = storage;
  }

  /** Names the next buffer that this vacant allocation will serve. */
  public void assign(long id, long size) {
    this.id = id;
    this.size = size;
  }

  /** Starts that buffer's life with a count of 1, and returns its handle. */
  public BufferHandle begin(Account account, @Nullable String tag, long alignment) {
    // Storing a reference costs a garbage collector's barrier; comparing it does not.
    if (!this.account.equals(account)) {
      this.account = account;
    }
    if (this.tag != null || tag != null) {
      this.tag = tag;
    }
    alignmentShift = (byte) Long.numberOfTrailingZeros(alignment);
    ordinary = account instanceof Ledger && tag == null && alignment == 1;
    return nextEpoch();
  }

  /** Like {@link #begin} for a buffer of the pool's own account, without tag or alignment. */
  public BufferHandle beginOrdinary(Ledger ledger) {
    return ordinary ? nextEpoch() : begin(ledger, null, 1);
  }

  boolean isOrdinary() {
    return ordinary;
  }

  /** Returns the cache that may keep it once it is vacant, if any. */
  public @Nullable Bin bin() {
    return bin;
  }

  /** Lets a cache keep it, unless it moves or a stream uses it first. */
  public void setBin(Bin bin) {
    this.bin = bin;
  }

  /**
   * Makes errors show a history, before the application gets the handle. Stale handles will need
   * it, so the allocation serves no later buffer.
   */
  public void attach(History history) {
    this.history = history;
    bin = null;
  }

  /** Returns the history of the buffer of that epoch, if it has one. */
  @Nullable History history(long epoch) {
    return StateWord.epoch(state) == epoch ? history : null;
  }

  /** Lets go of the storage, so that dead handles keep nothing alive, and returns it. */
  public Storage discard() {
    Storage last = storage();
    storage = null;
    bin = null;
    return last;
  }

  /** Returns its pool. */
  public Home home() {
    return home;
  }

  /** Returns the buffer's id. */
  public long id() {
    return id;
  }

  /** Returns the buffer's size as requested. */
  public long size() {
    return size;
  }

  /** Returns the alignment that was requested. */
  public long alignment() {
    return 1L << alignmentShift;
  }

  /** Returns the account that it counts against. */
  public Account account() {
    return account;
  }

  /** Moves it to another account; the caller holds a pin and this object's monitor. */
  public void reassign(Account account) {
    this.account = account;
    ordinary = false;
  }

  /** Returns where the bytes are. The caller has a pin or the claim, or is freeing it. */
  public Storage storage() {
    return requireNonNull(storage);
  }

  /** Returns where the bytes were a moment ago, for a caller without pin or claim. */
  public @Nullable Storage peekStorage() {
    return storage;
  }

  /** Like {@link #peekStorage()}, after waiting for a move that is under way. */
  public @Nullable Storage settledStorage() {
    Backoff backoff = new Backoff();
    while ((state & StateWord.MOVING) != 0) {
      backoff.pause();
    }
    return storage;
  }

  /** Switches to a complete copy of the bytes; the caller has the claim. */
  public void switchTo(Storage copy) {
    storage = copy;
    bin = null;
    exposed = false;
  }

  /** Returns the copy kept in the spill file, if any. */
  public @Nullable Storage shadow() {
    return shadow;
  }

  /** Sets the copy kept in the spill file; the caller has the claim. */
  public void setShadow(@Nullable Storage shadow) {
    this.shadow = shadow;
  }

  /** Returns the contiguous group that it belongs to, if any. */
  public @Nullable Group group() {
    return group;
  }

  void join(Group group) {
    this.group = group;
  }

  /** Returns when it was last used, by its pool's clock. */
  public long lastUse() {
    return lastUse;
  }

  /** Returns whether a move must wait for the whole device. */
  public boolean isExposed() {
    return exposed;
  }

  void expose() {
    exposed = true;
  }

  /** Returns the stream work that may still be using the bytes. */
  public @Nullable Marks marks() {
    return marks;
  }

  /** Takes over the work that the block's last buffer left queued. */
  public void inherit(Marks left) {
    marks = left.inherited();
  }

  /** Notes that the work now queued on the timeline uses the bytes. */
  void mark(Timeline timeline) {
    bin = null;
    long position = timeline.record();
    synchronized (this) {
      marks = Marks.adding(marks, timeline, position);
    }
  }

  /** Waits for all recorded stream work. */
  public void awaitMarks() {
    Marks pending = marks;
    if (pending != null) {
      pending.await();
    }
  }

  /** Returns whether anyone holds a count, a pin or the claim. */
  public boolean isInUse() {
    return !StateWord.isVacant(state);
  }

  /** Returns whether a claim would succeed now. */
  public boolean isMovable() {
    return isClaimable(state);
  }

  /** Returns whether its bytes were off the device a moment ago. */
  public boolean isSpilled() {
    Storage now = storage;
    return now != null && now.isSpilled();
  }

  /** Returns whether a pin is open. */
  public boolean isPinned() {
    return StateWord.pins(state) != 0;
  }

  /** Describes the buffer, or returns null if it is gone. Needs no pin. */
  public @Nullable Facts facts() {
    long before = state;
    Storage where = storage;
    if (where == null || StateWord.isAbandoned(before)) {
      return null;
    }
    Facts facts =
        new Facts(
            id,
            home.name(),
            account,
            where.generation(),
            size,
            StateWord.count(before),
            StateWord.pins(before),
            where.isSpilled(),
            Optional.ofNullable(tag));
    VarHandle.acquireFence();
    long after = state;
    boolean same = StateWord.epoch(after) == StateWord.epoch(before) && !StateWord.isVacant(after);
    return same ? facts : null;
  }

  /** Returns another handle to the buffer with that id, or null if it is no longer live. */
  public @Nullable BufferHandle handleTo(long wanted) {
    long epoch = StateWord.epoch(state);
    Facts facts = facts();
    return facts != null && facts.id() == wanted && StateWord.isLive(state, epoch)
        ? new BufferHandle(this, epoch, facts.size())
        : null;
  }

  /** Asks whoever pins it next to move it first. */
  public void want() {
    long now = state;
    while (!StateWord.isVacant(now) && !replace(now, now | StateWord.WANTED)) {
      now = state;
    }
  }

  /** Takes the bytes for a move if they are live and unpinned. */
  public boolean tryClaim() {
    for (long now = state; isClaimable(now); now = state) {
      if (replace(now, (now | StateWord.MOVING) & ~StateWord.WANTED)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Gives up the claim, and the memory too if the buffer was released meanwhile. Its releaser did
   * the books, so a mover never calls a listener.
   */
  public void unclaim() {
    if (leave(StateWord.MOVING)) {
      home.dispose(this);
    }
  }

  /**
   * Pins it for the holder of the claim, before anyone can move it again, unless it is released.
   */
  public boolean tryPinClaimed() {
    touch();
    for (long now = state; StateWord.count(now) != 0; now = state) {
      if (replace(now, now + StateWord.ONE_PIN)) {
        return true;
      }
    }
    return false;
  }

  /** Drops one pin, and frees the buffer if that was its last use. */
  public void unpin() {
    if (leave(StateWord.ONE_PIN)) {
      home.free(this);
    }
  }

  /** Notes a use, in a pool that spills what was used longest ago. */
  public void touch() {
    if (home.tracksUse()) {
      lastUse = home.tick();
    }
  }

  long state() {
    return state;
  }

  boolean replace(long expected, long next) {
    return STATE.compareAndSet(this, expected, next);
  }

  private BufferHandle nextEpoch() {
    long epoch = StateWord.epoch(state) + StateWord.ONE_EPOCH;
    exposed = false;
    if (epoch == StateWord.LAST_EPOCH) {
      bin = null;
    }
    STATE.setRelease(this, epoch + 1);
    return new BufferHandle(this, epoch, size);
  }

  /** Returns whether the caller was the last to leave. */
  private boolean leave(long share) {
    return StateWord.isVacant((long) STATE.getAndAdd(this, -share) - share);
  }

  private static boolean isClaimable(long state) {
    return StateWord.count(state) != 0 && (state & (StateWord.PINS | StateWord.MOVING)) == 0;
  }
}
