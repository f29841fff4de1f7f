package dev.berth.trace.torch;

import dev.berth.Sizes;
import dev.berth.trace.file.Counts;
import dev.berth.trace.torch.Step.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Makes a history whole. PyTorch keeps only its latest entries, so what was there before them is
 * worked out from the frees and from the final state, and put in front.
 */
final class Reconstruction {
  private static final String EARLY_HOLDER = "(allocated before the history)";

  private final DeviceSnapshot snapshot;
  private final List<Step> recorded = new ArrayList<>();
  private final NavigableMap<Long, Step> earlyBlocks = new TreeMap<>();
  private final Segments earlySegments = new Segments();
  private final Map<Long, Step> live = new HashMap<>();
  private final Set<Long> touched = new HashSet<>();
  private final Set<Long> freeRequested = new HashSet<>();
  private long mismatches;

  Reconstruction(DeviceSnapshot snapshot) {
    this.snapshot = snapshot;
    snapshot.history().forEach(this::follow);
    for (Step block : snapshot.blocks()) {
      if (!touched.contains(block.address())) {
        earlyBlocks.put(block.address(), block);
      } else if (live.remove(block.address()) == null) {
        mismatches++;
      }
    }
    mismatches += live.size();
    snapshot.segments().forEach(earlySegments::apply);
    boolean expandable = earlySegments.ranges().stream().anyMatch(Segments.Range::expandable);
    snapshot.history().reversed().forEach(step -> earlySegments.undo(step, expandable));
  }

  /** Returns steps that start from an empty device, in which every free has its allocation. */
  List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    for (Segments.Range range : earlySegments.ranges()) {
      Action action = range.expandable() ? Action.MAP_PAGES : Action.ADD_SEGMENT;
      steps.add(new Step(action, range.start(), range.end() - range.start()));
    }
    for (Step block : earlyBlocks.values()) {
      steps.add(block);
      long address = block.address();
      if (snapshot.awaitingFree().contains(address) && !freeRequested.contains(address)) {
        steps.add(new Step(Action.REQUEST_FREE, address, block.size()));
      }
    }
    steps.addAll(recorded);
    return steps;
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (!earlyBlocks.isEmpty() || earlySegments.bytes() > 0) {
      warnings.add(
          "the history is cut short: it begins with "
              + Counts.of(earlyBlocks.size(), "block")
              + " already live in "
              + Sizes.format(earlySegments.bytes())
              + " of segments, so an earlier peak may be missing; start recording sooner, or raise"
              + " max_entries");
    }
    if (mismatches > 0) {
      warnings.add(
          "the history has holes or stops early: it disagrees with itself or with the final state"
              + " about "
              + Counts.of(mismatches, "block"));
    }
    return warnings;
  }

  private void follow(Step step) {
    long address = step.address();
    switch (step.action()) {
      case ALLOCATE -> {
        touched.add(address);
        Step unfreed = live.put(address, step);
        if (unfreed != null) {
          mismatches++;
          recorded.add(new Step(Action.FREE, address, unfreed.size()));
        }
      }
      case FREE -> {
        if (touched.add(address)) {
          earlyBlocks.put(
              address, new Step(Action.ALLOCATE, address, step.size(), EARLY_HOLDER, 0));
        } else if (live.remove(address) == null) {
          mismatches++;
          return;
        }
      }
      case REQUEST_FREE -> freeRequested.add(address);
      default -> {}
    }
    recorded.add(step);
  }
}
