package dev.berth.trace.torch;

import static java.util.Objects.requireNonNull;

import dev.berth.trace.event.Trace;
import dev.berth.trace.event.TraceBuilder;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.pickle.PickleReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What PyTorch's allocator did on one device. Immutable.
 *
 * @param steps the history, made to start from an empty device
 * @param trace the allocations and frees among the steps
 * @param finalState the state when the snapshot was taken
 */
public record TorchRun(
    int device, List<Step> steps, Trace trace, FinalState finalState, List<String> warnings) {

  /** The live blocks, each as the step that would allocate it, and the segments. */
  public record FinalState(List<Step> blocks, long reservedBytes, int segments) {}

  /**
   * Reads a snapshot, as data only, and closes the file.
   *
   * @param device the device to take, if not the one with the longest history
   * @throws BadFileException if it is not a snapshot, or has no history
   */
  public static TorchRun read(InputFile file, OptionalInt device) {
    DeviceSnapshot snapshot;
    try (file) {
      if (!PickleReader.recognises(file)) {
        throw new BadFileException(
            file.name(), "not a PyTorch memory snapshot, which is a pickle of protocol 2 to 5");
      }
      snapshot = new SnapshotReader(file).read(device);
    } catch (IOException e) {
      throw new BadFileException(file.name(), e);
    }
    var whole = new Reconstruction(snapshot);
    List<String> warnings = new ArrayList<>(whole.warnings());
    if (device.isEmpty() && !snapshot.otherDevices().isEmpty()) {
      warnings.add(
          "took device "
              + snapshot.device()
              + ", the busiest; --trace-device chooses one of "
              + snapshot.otherDevices());
    }
    List<Step> steps = whole.steps();
    long reserved = snapshot.segments().stream().mapToLong(Step::size).sum();
    var finalState = new FinalState(snapshot.blocks(), reserved, snapshot.segments().size());
    return new TorchRun(snapshot.device(), steps, toTrace(steps, file), finalState, warnings);
  }

  private static Trace toTrace(List<Step> steps, InputFile file) {
    var trace = new TraceBuilder(file.name(), file.budget());
    Map<Long, Integer> slots = new HashMap<>();
    List<String> holders = new ArrayList<>();
    for (Step step : steps) {
      if (step.action() == Step.Action.ALLOCATE) {
        slots.put(step.address(), trace.allocate(step.size()));
        holders.add(step.holder());
      } else if (step.action() == Step.Action.FREE) {
        trace.free(requireNonNull(slots.remove(step.address())));
      }
    }
    return trace.build(buffer -> Optional.of(holders.get(buffer)));
  }
}
