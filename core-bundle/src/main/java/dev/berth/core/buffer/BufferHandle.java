package dev.berth.core.buffer;

import dev.berth.Allocator;
import dev.berth.Sizes;
import dev.berth.core.lock.Backoff;
import dev.berth.spi.RefCountListener;
import org.jspecify.annotations.Nullable;

/** The application's handle to a whole buffer: an allocation in one of its epochs. */
public final class BufferHandle extends BufferView {
  private final Allocation allocation;

  /** The epoch, and in the bits below it the size. One word makes a handle a quarter smaller. */
  private final long ticket;

  BufferHandle(Allocation allocation, long epoch, long size) {
    this.allocation = allocation;
    this.ticket = epoch | size;
  }

  /** Returns the record behind the handle, which may serve another buffer by now. */
  public Allocation allocation() {
    return allocation;
  }

  @Override
  public BufferHandle enter() {
    allocation.home().enter();
    return this;
  }

  @Override
  public long size() {
    return ticket - epoch();
  }

  @Override
  public int refCount() {
    long state = allocation.state();
    return StateWord.isLive(state, epoch()) ? StateWord.count(state) : 0;
  }

  /** Most releases are by the only user, with nobody listening. */
  @Override
  public boolean release() {
    Allocation mine = allocation;
    Home home = mine.home();
    long vacant = epoch();
    if (!home.isPlain() || !mine.replace(vacant + 1, vacant)) {
      return release(1);
    }
    if (mine.isOrdinary()) {
      home.recycle(mine);
    } else {
      home.free(mine);
    }
    return true;
  }

  @Override
  public void transferTo(Allocator target) {
    enter().pinAnywhere();
    try {
      allocation.home().transfer(allocation, target);
    } finally {
      allocation.unpin();
    }
  }

  /** Drops all counts, unless the buffer is released already. */
  public void revoke() {
    tryChange(CountChange.SET, 0);
  }

  /** Takes one pin, wherever the bytes are. Waits out a move. */
  public Allocation pinAnywhere() {
    long state = allocation.state();
    boolean plain = (state & (StateWord.MOVING | StateWord.WANTED | StateWord.PINS)) == 0;
    if (!(plain
        && StateWord.isLive(state, epoch())
        && allocation.replace(state, state + StateWord.ONE_PIN))) {
      pinSlowly();
    }
    allocation.touch();
    return allocation;
  }

  @Override
  public String toString() {
    Facts facts = allocation.facts();
    return facts != null && refCount() > 0 ? facts.toString() : "released " + describe();
  }

  @Override
  long start() {
    return 0;
  }

  @Override
  int change(CountChange change, int n) {
    allocation.home().enter();
    int count = tryChange(change, n);
    if (count < 0) {
      throw released();
    }
    return count;
  }

  /** Takes one pin on bytes that are on the device. */
  Allocation pinResident() {
    if (pinAnywhere().storage().isSpilled()) {
      allocation.unpin();
      allocation.home().restoreAndPin(this);
    }
    return allocation;
  }

  Facts facts() {
    Facts facts = allocation.facts();
    if (facts == null || refCount() == 0) {
      throw released();
    }
    return facts;
  }

  boolean hasHistory() {
    return allocation.history(epoch()) != null;
  }

  IllegalStateException released() {
    History history = allocation.history(epoch());
    return new IllegalStateException(
        "This "
            + describe()
            + " was already released, or its pool was cleared. "
            + (history == null ? "The pool option debug=true shows where." : "It was\n" + history));
  }

  private long epoch() {
    return StateWord.epoch(ticket);
  }

  private String describe() {
    return "buffer of " + Sizes.format(size()) + " from " + allocation.home().name();
  }

  /** Returns the new count, or -1 if the buffer is released. */
  private int tryChange(CountChange change, int n) {
    Home home = allocation.home();
    while (true) {
      long state = allocation.state();
      if (!StateWord.isLive(state, epoch())) {
        return -1;
      }
      int before = StateWord.count(state);
      int after = change.apply(before, n);
      // Once the count has changed, another thread may free the allocation and reuse it.
      CountEvent event = home.isHeard() ? eventOf(before, after) : null;
      long next = state - before + after;
      if (allocation.replace(state, next)) {
        if (event != null) {
          home.tell(event);
        }
        if (StateWord.isVacant(next)) {
          home.free(allocation);
        } else if (StateWord.isAbandoned(next)) {
          home.writeOff(allocation);
        }
        return after;
      }
    }
  }

  private @Nullable CountEvent eventOf(int before, int after) {
    var change =
        after > before ? RefCountListener.Change.RETAINED : RefCountListener.Change.RELEASED;
    return after == before ? null : CountEvent.of(change, allocation, after, 0, this);
  }

  private void pinSlowly() {
    Backoff backoff = new Backoff();
    boolean helped = false;
    while (true) {
      long state = allocation.state();
      if (!StateWord.isLive(state, epoch())) {
        throw released();
      }
      if ((state & StateWord.PINS) == StateWord.PINS) {
        throw new IllegalStateException(
            "This " + describe() + " has " + StateWord.pins(state) + " open pins; close some");
      }
      if ((state & StateWord.MOVING) != 0) {
        backoff.pause();
      } else if (!helped
          && (state & StateWord.WANTED) != 0
          && (StateWord.pins(state) == 0 || allocation.isSpilled())) {
        helped = true;
        allocation.home().settle(allocation);
      } else {
        long flags = helped ? state & ~StateWord.WANTED : state;
        if (allocation.replace(state, flags + StateWord.ONE_PIN)) {
          return;
        }
      }
    }
  }
}
