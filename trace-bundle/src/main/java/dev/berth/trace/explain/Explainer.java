package dev.berth.trace.explain;

import static java.util.Objects.requireNonNull;

import dev.berth.trace.file.Counts;
import dev.berth.trace.history.Gap;
import dev.berth.trace.history.HistoryBuilder;
import dev.berth.trace.history.Holder;
import dev.berth.trace.history.Holders;
import dev.berth.trace.history.Placement;
import dev.berth.trace.torch.Segments;
import dev.berth.trace.torch.Step;
import dev.berth.trace.torch.TorchRun;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Walks a run once, following PyTorch's own layout. */
final class Explainer {
  /** Each failure costs a walk over all live blocks. */
  private static final int MOST_FAILURES = 1000;

  /** PyTorch rounds every block up to this. */
  private static final int GRANULE = 512;

  private final TorchRun run;
  private final HistoryBuilder history;
  private final Segments segments = new Segments();
  private final NavigableMap<Long, Block> live = new TreeMap<>();
  private final Set<Long> pending = new HashSet<>();
  private final List<Failure> failures = new ArrayList<>();
  private long failuresSeen;
  private long event;
  private long liveBytes;
  private long peakReserved;

  private record Block(Step allocation, long start) {
    long footprint() {
      return Math.ceilDiv(allocation.size(), GRANULE) * GRANULE;
    }
  }

  Explainer(TorchRun run) {
    this.run = run;
    this.history = new HistoryBuilder(run.trace().events());
  }

  Explanation explain() {
    run.steps().forEach(this::follow);
    live.values().forEach(this::place);
    List<String> warnings = new ArrayList<>(run.warnings());
    if (failuresSeen > failures.size()) {
      warnings.add(
          "explained the first " + MOST_FAILURES + " of " + Counts.of(failuresSeen, "failure"));
    }
    TorchRun.FinalState end = run.finalState();
    return new Explanation(
        run.device(),
        event,
        run.trace().peak().liveBytes(),
        Math.max(peakReserved, end.reservedBytes()),
        end.blocks().stream().mapToLong(Step::size).sum(),
        end.reservedBytes(),
        end.segments(),
        holders(end.blocks()),
        List.copyOf(failures),
        List.copyOf(warnings),
        history.build());
  }

  private void follow(Step step) {
    switch (step.action()) {
      case ALLOCATE -> {
        live.put(step.address(), new Block(step, event));
        liveBytes += step.size();
        endEvent();
      }
      case REQUEST_FREE -> {
        if (live.containsKey(step.address())) {
          pending.add(step.address());
        }
      }
      case FREE -> {
        Block block = requireNonNull(live.remove(step.address()));
        pending.remove(step.address());
        liveBytes -= block.allocation().size();
        place(block);
        endEvent();
      }
      case OUT_OF_MEMORY -> {
        if (failuresSeen++ < MOST_FAILURES) {
          failures.add(failure(step));
        }
      }
      case ADD_SEGMENT, MAP_PAGES, RETURN_TO_DEVICE -> {
        segments.apply(step);
        peakReserved = Math.max(peakReserved, segments.bytes());
      }
    }
  }

  private void endEvent() {
    history.sample(event, liveBytes, segments.bytes());
    if (event == run.trace().peak().event()) {
      history.peak(event, gaps(Set.of()), liveHolders());
    }
    event++;
  }

  private void place(Block block) {
    Step step = block.allocation();
    history.place(new Placement(step.holder(), block.start(), event, step.address(), step.size()));
  }

  private Failure failure(Step step) {
    List<Gap> gaps = gaps(Set.of());
    return new Failure(
        event,
        step.holder(),
        step.size(),
        liveBytes,
        segments.bytes(),
        step.deviceFree(),
        gaps.stream().mapToLong(Gap::size).sum(),
        largest(gaps),
        pending.stream().mapToLong(address -> requireNonNull(live.get(address)).footprint()).sum(),
        largest(gaps(pending)),
        liveHolders());
  }

  /** Returns the gaps as they would be without the blocks at some addresses. */
  private List<Gap> gaps(Set<Long> ignored) {
    List<Gap> gaps = new ArrayList<>();
    for (Segments.Range segment : segments.ranges()) {
      long reached = segment.start();
      for (Block block : live.subMap(segment.start(), segment.end()).values()) {
        long address = block.allocation().address();
        if (!ignored.contains(address)) {
          gaps.add(new Gap(reached, address - reached));
          reached = Math.max(reached, address + block.footprint());
        }
      }
      gaps.add(new Gap(reached, segment.end() - reached));
    }
    gaps.removeIf(gap -> gap.size() <= 0);
    return gaps;
  }

  private static long largest(List<Gap> gaps) {
    return gaps.stream().mapToLong(Gap::size).max().orElse(0);
  }

  private List<Holder> liveHolders() {
    return holders(live.values().stream().map(Block::allocation).toList());
  }

  private static List<Holder> holders(List<Step> blocks) {
    var holders = new Holders();
    blocks.forEach(block -> holders.add(block.holder(), block.size()));
    return holders.largest();
  }
}
