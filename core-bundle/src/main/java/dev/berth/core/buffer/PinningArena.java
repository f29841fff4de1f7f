package dev.berth.core.buffer;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Pin;
import dev.berth.Request;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** An {@link Arena} whose segments are zeroed buffers, pinned until it closes. Confined. */
public final class PinningArena implements Arena {
  private final Allocator allocator;

  @SuppressWarnings("MustBeClosedChecker") // It closes with this arena.
  private final Arena lifetime = Arena.ofConfined();

  private final Thread owner = Thread.currentThread();
  private final List<Pin> pins = new ArrayList<>();

  /** Creates one for the calling thread. */
  public PinningArena(Allocator allocator) {
    this.allocator = allocator;
  }

  @Override
  @SuppressWarnings("restricted") // The lifetime ends before the pin does.
  public MemorySegment allocate(long byteSize, long byteAlignment) {
    if (!Thread.currentThread().equals(owner)) {
      throw new WrongThreadException("The arena is confined to " + owner);
    }
    if (!scope().isAlive()) {
      throw new IllegalStateException("The arena is closed");
    }
    // The pin alone keeps the bytes, so closing it is all that is left to do.
    try (Buffer buffer =
        allocator.allocate(Request.of(byteSize).alignedTo(byteAlignment).zeroed())) {
      Pin pin = buffer.pin();
      pins.add(pin);
      return pin.segment().reinterpret(lifetime, null);
    }
  }

  @Override
  public MemorySegment.Scope scope() {
    return lifetime.scope();
  }

  @Override
  public void close() {
    lifetime.close();
    new Pins(pins).close();
    pins.clear();
  }
}
