package dev.berth.trace.torch;

import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.pickle.Container;
import dev.berth.trace.pickle.PickleReader;
import dev.berth.trace.torch.Step.Action;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Takes one device's part out of an unpickled snapshot. */
final class SnapshotReader {
  /** A step, and what rebuilding and explaining the run keep for it. */
  private static final int STEP_BYTES = 120;

  private static final int MOST_DEVICES = 1024;

  private final InputFile file;
  private final Frames frames;
  private final List<Step> segments = new ArrayList<>();
  private final List<Step> blocks = new ArrayList<>();
  private final Set<Long> awaitingFree = new HashSet<>();

  SnapshotReader(InputFile file) {
    this.file = file;
    this.frames = new Frames(file.budget());
  }

  DeviceSnapshot read(OptionalInt wanted) throws IOException {
    Object value = PickleReader.read(file);
    if (value instanceof Container list && !list.isDict()) {
      // torch.cuda.memory_snapshot() returns the segments alone.
      throw noHistory("the pickle is a list, with no history");
    }
    var root = new Fields(file.name(), () -> "the pickle", value);
    Container allSegments = root.list("segments");
    List<Container> traces = traces(root);
    List<Integer> busy =
        IntStream.range(0, traces.size()).filter(i -> traces.get(i).size() > 0).boxed().toList();
    if (busy.isEmpty()) {
      throw noHistory("the snapshot has no history");
    }
    int device =
        wanted.orElse(Collections.max(busy, Comparator.comparingInt(i -> traces.get(i).size())));
    if (!busy.contains(device)) {
      throw new BadFileException(
          file.name(), "device " + device + " has no history; the devices with one are " + busy);
    }
    for (int i = 0; i < allSegments.size(); i++) {
      String place = "segments[" + i + "]";
      readSegment(new Fields(file.name(), () -> place, allSegments.get(i)), place, device);
    }
    List<Step> history = history(traces.get(device), device);
    List<Integer> others = busy.stream().filter(other -> other != device).toList();
    return new DeviceSnapshot(device, history, segments, blocks, awaitingFree, others);
  }

  private List<Container> traces(Fields root) {
    if (!root.has("device_traces")) {
      return List.of();
    }
    Container all = root.list("device_traces");
    List<Container> traces = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (i == MOST_DEVICES || !(all.get(i) instanceof Container trace) || trace.isDict()) {
        throw new BadFileException(
            file.name(),
            "not a PyTorch memory snapshot: device_traces[" + i + "] is no device's history");
      }
      traces.add(trace);
    }
    return traces;
  }

  private void readSegment(Fields segment, String place, int device) {
    file.budget().take(STEP_BYTES);
    if ((segment.has("device") ? segment.number("device", MOST_DEVICES) : 0) != device) {
      return;
    }
    Action action = segment.isTrue("is_expandable") ? Action.MAP_PAGES : Action.ADD_SEGMENT;
    long address = segment.address("address");
    segments.add(new Step(action, address, segment.size("total_size")));
    Container tiles = segment.list("blocks");
    for (int i = 0; i < tiles.size(); i++) {
      file.budget().take(STEP_BYTES);
      int index = i;
      var block = new Fields(file.name(), () -> place + ".blocks[" + index + "]", tiles.get(i));
      // Before PyTorch 2.1 a block had no address of its own.
      address = block.has("address") ? block.address("address") : address;
      String state = block.text("state");
      if (state.startsWith("active")) {
        long requested = block.size(block.has("requested_size") ? "requested_size" : "size");
        String holder = frames.holder(block.any("frames"));
        blocks.add(new Step(Action.ALLOCATE, address, requested, holder, 0));
        if (state.endsWith("_free")) {
          awaitingFree.add(address);
        }
      }
      address += block.size("size");
    }
  }

  private List<Step> history(Container entries, int device) {
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      file.budget().take(STEP_BYTES);
      int index = i;
      Supplier<String> place = () -> "device_traces[" + device + "][" + index + "]";
      step(new Fields(file.name(), place, entries.get(i))).ifPresent(steps::add);
    }
    if (steps.isEmpty()) {
      throw noHistory("the snapshot has no history of allocations");
    }
    return steps;
  }

  /** Other entries, such as {@code snapshot}, change nothing. */
  private Optional<Step> step(Fields entry) {
    return Optional.ofNullable(
        switch (entry.text("action")) {
          case "alloc" ->
              new Step(
                  Action.ALLOCATE, entry.address("addr"), entry.size("size"), holder(entry), 0);
          case "free_requested" -> plain(Action.REQUEST_FREE, entry);
          case "free_completed", "free" -> plain(Action.FREE, entry);
          case "segment_alloc" -> plain(Action.ADD_SEGMENT, entry);
          case "segment_map" -> plain(Action.MAP_PAGES, entry);
          case "segment_free", "segment_unmap" -> plain(Action.RETURN_TO_DEVICE, entry);
          case "oom" -> failure(entry);
          default -> null;
        });
  }

  private static Step plain(Action action, Fields entry) {
    return new Step(action, entry.address("addr"), entry.size("size"));
  }

  /** An absurd request is a common way to run out of memory, so no limit applies to its size. */
  private Step failure(Fields entry) {
    long size = entry.number("size", Long.MAX_VALUE);
    long deviceFree = entry.has("device_free") ? entry.size("device_free") : 0;
    return new Step(Action.OUT_OF_MEMORY, 0, size, holder(entry), deviceFree);
  }

  private String holder(Fields entry) {
    return frames.holder(entry.any("frames"));
  }

  private BadFileException noHistory(String what) {
    return new BadFileException(
        file.name(),
        what
            + "; call torch.cuda.memory._record_memory_history() before the run, and save it with"
            + " torch.cuda.memory._dump_snapshot()");
  }
}
