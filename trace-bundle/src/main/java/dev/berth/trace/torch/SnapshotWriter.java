package dev.berth.trace.torch;

import dev.berth.BufferInfo;
import dev.berth.PoolSnapshot;
import dev.berth.PoolSnapshot.Piece;
import dev.berth.PoolSnapshot.Segment;
import dev.berth.PoolSnapshot.Use;
import dev.berth.trace.pickle.PickleWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Writes a pool's layout as a PyTorch memory snapshot, for PyTorch's viewer. Each buffer's
 * allocator and tag stand in for a Python frame, and the history allocates what is live.
 */
public final class SnapshotWriter {
  /** The viewer holds addresses as JavaScript numbers. */
  private static final long EXACT_IN_JAVASCRIPT = 1L << 53;

  private static final long PAGE = 2 << 20;

  private final List<Object> segments = new ArrayList<>();
  private final List<Object> history = new ArrayList<>();
  private final long micros = System.currentTimeMillis() * 1000;

  private SnapshotWriter() {}

  /** Writes the pickle. Spilled buffers lie in no segment, and so are left out. */
  public static void write(PoolSnapshot pool, OutputStream out) throws IOException {
    var writer = new SnapshotWriter();
    boolean ownAddresses = hasUsableAddresses(pool.segments());
    long next = PAGE;
    for (Segment segment : pool.segments()) {
      writer.add(segment, ownAddresses ? segment.address() : next);
      next += (Math.ceilDiv(segment.size(), PAGE) + 1) * PAGE;
    }
    PickleWriter.write(
        Map.of("segments", writer.segments, "device_traces", List.of(writer.history)), out);
  }

  /** A device may have no flat addresses, or very high ones, and two generations may overlap. */
  private static boolean hasUsableAddresses(List<Segment> segments) {
    long reached = 1;
    for (Segment segment : segments) {
      if (segment.address() < reached
          || segment.address() >= EXACT_IN_JAVASCRIPT - segment.size()) {
        return false;
      }
      reached = segment.address() + segment.size();
    }
    return true;
  }

  private void add(Segment segment, long address) {
    history.add(entry("segment_alloc", address, segment.size(), List.of()));
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("device", 0);
    fields.put("address", address);
    fields.put("total_size", segment.size());
    fields.put("allocated_size", sum(segment, piece -> piece.use() == Use.LIVE ? piece.size() : 0));
    fields.put("active_size", sum(segment, piece -> isActive(piece) ? piece.size() : 0));
    fields.put("requested_size", sum(segment, SnapshotWriter::requested));
    fields.put("stream", 0);
    fields.put("segment_type", "large");
    fields.put("segment_pool_id", List.of(0, 0));
    fields.put("is_expandable", false);
    fields.put("frames", List.of());
    List<Object> blocks = new ArrayList<>();
    for (Piece piece : segment.pieces()) {
      blocks.add(block(piece, address + piece.offset()));
    }
    fields.put("blocks", blocks);
    segments.add(fields);
  }

  private Map<String, Object> block(Piece piece, long address) {
    List<?> frames = piece.buffer().stream().map(SnapshotWriter::frame).toList();
    String state = "inactive";
    if (isActive(piece)) {
      state = "active_allocated";
      history.add(entry("alloc", address, requested(piece), frames));
    }
    if (piece.use() == Use.PENDING) {
      state = "active_pending_free";
      history.add(entry("free_requested", address, requested(piece), frames));
    }
    return Map.of(
        "address", address,
        "size", piece.size(),
        "requested_size", requested(piece),
        "state", state,
        "frames", frames);
  }

  private Map<String, Object> entry(String action, long address, long size, List<?> frames) {
    return Map.of(
        "action", action, "addr", address, "size", size, "stream", 0, "frames", frames, "time_us",
        micros);
  }

  private static Map<String, Object> frame(BufferInfo buffer) {
    return Map.of(
        "filename", buffer.allocator(), "line", 0, "name", buffer.tag().orElse("untagged"));
  }

  private static boolean isActive(Piece piece) {
    return piece.use() == Use.LIVE || piece.use() == Use.PENDING;
  }

  private static long requested(Piece piece) {
    return isActive(piece) ? piece.buffer().map(BufferInfo::size).orElse(piece.size()) : 0;
  }

  private static long sum(Segment segment, ToLongFunction<Piece> bytes) {
    return segment.pieces().stream().mapToLong(bytes).sum();
  }
}
