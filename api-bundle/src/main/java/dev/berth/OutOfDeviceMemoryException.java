package dev.berth;

import java.util.EnumMap;
import java.util.Map;

/** A request was refused. The message explains why, and each of its figures is here too. */
public final class OutOfDeviceMemoryException extends BerthException {
  private static final long serialVersionUID = 1L;

  /** Why the request was refused. */
  private final Reason reason;

  /** The cap that applied. */
  private final Cap cap;

  /** The device's name. */
  private final String device;

  /** The path of the allocator whose cap applied. */
  private final String allocator;

  /** The figures that were given. */
  private final EnumMap<Figure, Long> figures = new EnumMap<>(Figure.class);

  /** Creates one; figures that are left out read as 0. */
  public OutOfDeviceMemoryException(
      String message,
      Reason reason,
      Cap cap,
      String device,
      String allocator,
      Map<Figure, Long> figures) {
    super(message);
    this.reason = reason;
    this.cap = cap;
    this.device = device;
    this.allocator = allocator;
    this.figures.putAll(figures);
  }

  /** Returns whether memory was full, fragmented or pinned. */
  public Reason reason() {
    return reason;
  }

  /** Returns which cap applied. */
  public Cap cap() {
    return cap;
  }

  /** Returns the device's name. */
  public String device() {
    return device;
  }

  /** Returns the path of the allocator whose limit applied, or else of the one that was asked. */
  public String allocator() {
    return allocator;
  }

  /** Returns the size of the request. */
  public long requestedBytes() {
    return figure(Figure.REQUESTED_BYTES);
  }

  /** Returns one figure, as it stood when the request was refused. */
  public long figure(Figure figure) {
    return figures.getOrDefault(figure, 0L);
  }

  /** Why a request was refused. */
  public enum Reason {
    /** Too few bytes are free, however they are arranged. */
    FULL,
    /** Enough is free, but in pieces that were not, or could not be, joined. */
    FRAGMENTED,
    /** Enough is free, or could be spilled, but pinned buffers are in the way. */
    PINNED,
    /** Enough is released, but streams still have work queued on it. */
    PENDING
  }

  /** The caps that can refuse a request. */
  public enum Cap {
    /** An allocator's limit on live bytes. */
    LIMIT,
    /** The pool's cap on reserved bytes. */
    MAX_RESERVED,
    /** An option of the pool's strategy. */
    STRATEGY,
    /** The device's capacity, or its largest allocation. */
    DEVICE
  }

  /** The figures of a refusal. Later releases may add to them. */
  public enum Figure {
    /** The size of the request. */
    REQUESTED_BYTES,
    /** The value of the cap that applied. */
    CAP_BYTES,
    /** The live bytes of the allocator whose limit applied, or else of the pool. */
    LIVE_BYTES,
    /** What the pool holds from the device. */
    RESERVED_BYTES,
    /** What is left under the cap, idle or not yet taken. */
    FREE_BYTES,
    /** The largest part of that in one piece. */
    LARGEST_GAP_BYTES,
    /** The number of pinned buffers in the pool. */
    PINNED_BUFFERS,
    /** Their bytes. */
    PINNED_BYTES,
    /** Released bytes that wait for fences. */
    PENDING_BYTES
  }
}
