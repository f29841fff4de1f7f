package dev.berth.trace;

import dev.berth.trace.pickle.PickleWriter;
import dev.berth.trace.torch.TorchRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Builds PyTorch snapshots of one device. */
public final class Snapshots {
  public static final long MIB = 1 << 20;

  private final List<Object> segments = new ArrayList<>();
  private final List<Object> history = new ArrayList<>();

  /** Returns a stack, innermost frame first, whose frames are in these files. */
  public static List<Object> stack(String... files) {
    return Arrays.stream(files)
        .<Object>map(file -> Map.of("filename", file, "line", 7, "name", "f"))
        .toList();
  }

  public static Map<String, Object> block(long address, long size, String state) {
    return Map.of("address", address, "size", size, "requested_size", size, "state", state);
  }

  /** Adds a segment to the final state. */
  public Snapshots segment(long address, long size, Object... blocks) {
    segments.add(
        Map.of("device", 0, "address", address, "total_size", size, "blocks", List.of(blocks)));
    return this;
  }

  public Snapshots entry(String action, long address, long size, String... files) {
    history.add(Map.of("action", action, "addr", address, "size", size, "frames", stack(files)));
    return this;
  }

  public Snapshots free(long address, long size) {
    return entry("free_requested", address, size).entry("free_completed", address, size);
  }

  public Snapshots oom(long size, long deviceFree) {
    history.add(Map.of("action", "oom", "size", size, "device_free", deviceFree));
    return this;
  }

  public List<Object> history() {
    return history;
  }

  public byte[] bytes() {
    return pickle(Map.of("segments", segments, "device_traces", List.of(history)));
  }

  public TorchRun run() {
    return TorchRun.read(Inputs.file(bytes()), OptionalInt.empty());
  }

  public static byte[] pickle(Object value) {
    var out = new ByteArrayOutputStream();
    try {
      PickleWriter.write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
