package dev.berth.pools;

import dev.berth.spi.Block;
import dev.berth.spi.Placer;
import dev.berth.spi.Splitting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the placers that split and merge have in common.
 *
 * <p>Blocks that the core may cache have a heap of their own. They outlive their buffers, so among
 * the large ones they would cut holes in two, and a loop would need more memory on each round. Only
 * when memory runs short does a block go to the other heap.
 */
abstract class HeapPlacer implements Placer, Splitting {
  /** The largest block that the core caches. */
  static final long SMALL = 32 << 10;

  final Heap small;
  final Heap large;
  private final long granule;
  private final long smallLimit;
  private final boolean cached;

  HeapPlacer(long granule, boolean cached) {
    this.granule = granule;
    this.cached = cached;
    this.smallLimit = cached ? SMALL : 0;
    this.small = new Heap(granule, 0);
    this.large = new Heap(granule, smallLimit);
  }

  @Override
  public final void free(Block block) {
    Piece piece = (Piece) block;
    piece.extent.heap.free(piece);
  }

  @Override
  public final boolean allowsCaching() {
    return cached;
  }

  @Override
  public final long granule() {
    return granule;
  }

  @Override
  public final Block split(Block block, long size) {
    Piece piece = (Piece) block;
    return piece.extent.heap.split(piece, size);
  }

  @Override
  public final void close() {
    trim(Long.MAX_VALUE);
  }

  final Heap heapFor(long size) {
    return size <= smallLimit ? small : large;
  }

  /** Returns the holes that fit, smallest first, with those of the proper heap before the rest. */
  final Stream<Piece> holesThatFit(long size, long alignment) {
    Heap proper = heapFor(size);
    Heap other = proper == small ? large : small;
    return Stream.concat(proper.holesThatFit(size, alignment), other.holesThatFit(size, alignment));
  }

  /** Returns the extents without a block, those for large blocks first. */
  final List<Extent> emptyExtents() {
    List<Extent> empty = new ArrayList<>(large.emptyExtents());
    empty.addAll(small.emptyExtents());
    return empty;
  }
}
