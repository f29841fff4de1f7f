package dev.berth.trace.explain;

import dev.berth.trace.history.History;
import dev.berth.trace.history.Holder;
import dev.berth.trace.torch.TorchRun;
import java.util.List;

/**
 * What happened on one device in a PyTorch run, from the layout that PyTorch recorded. Live bytes
 * are sizes as requested.
 *
 * @param segments how many segments there were at the end
 * @param failures the out-of-memory entries, in order
 * @param history the run over time, with the holders at its peak
 */
public record Explanation(
    int device,
    long events,
    long peakLiveBytes,
    long peakReservedBytes,
    long finalLiveBytes,
    long finalReservedBytes,
    int segments,
    List<Holder> holdersAtEnd,
    List<Failure> failures,
    List<String> warnings,
    History history) {

  /** Explains a run. */
  public static Explanation of(TorchRun run) {
    return new Explainer(run).explain();
  }
}
