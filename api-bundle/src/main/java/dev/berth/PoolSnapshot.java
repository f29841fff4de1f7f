package dev.berth;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** A pool's buffers and layout. Immutable; buffers that come or go meanwhile may be missing. */
@ProviderType
public interface PoolSnapshot {
  /** Returns the pool's settings. */
  PoolSpec spec();

  /** Returns the pool's figures. */
  PoolStats stats();

  /** Returns the live buffers by id, spilled ones included. */
  List<BufferInfo> buffers();

  /** Returns the memory held from devices, by generation and address. */
  List<Segment> segments();

  /** Returns the pieces that are free to be placed in, smallest first. */
  default List<Piece> idlePieces() {
    return segments().stream()
        .flatMap(segment -> segment.pieces().stream())
        .filter(piece -> piece.use() == Use.FREE)
        .sorted(Comparator.comparingLong(Piece::size))
        .toList();
  }

  /** One allocation from a device, or one run of mapped pages. */
  @ProviderType
  interface Segment {
    /** Returns the device that it is on. */
    DeviceInfo device();

    /** Returns the address of its first byte; 0 on a device without flat addresses. */
    long address();

    /** Returns its size in bytes. */
    long size();

    /** Returns pieces that cover it exactly, by offset. */
    List<Piece> pieces();
  }

  /** A block or a gap. */
  @ProviderType
  interface Piece {
    /** Returns where it starts in its segment. */
    long offset();

    /** Returns its size, which for a block includes rounding. */
    long size();

    /** Returns what it is used for. */
    Use use();

    /** Returns the buffer in it, if its use is {@link Use#LIVE}. */
    Optional<BufferInfo> buffer();
  }

  /** What a piece is used for. */
  enum Use {
    /** Holds a buffer. */
    LIVE,
    /** Waits in a cache for a request of its size. */
    CACHED,
    /** Waits for a fence, or for a move or allocation under way. */
    PENDING,
    /** Idle. */
    FREE
  }
}
