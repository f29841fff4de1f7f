package dev.berth.stress.soak;

import dev.berth.BerthException;
import dev.berth.DeviceUnavailableException;
import dev.berth.OutOfDeviceMemoryException;
import dev.berth.stress.device.Faults;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The named actions of one thread, each with a weight that says how often it is chosen. */
final class Repertoire {
  private final String group;
  private final Tally tally;
  private final List<Action> actions = new ArrayList<>();

  private record Action(String name, Runnable work) {}

  Repertoire(String group, Tally tally) {
    this.group = group;
    this.tally = tally;
  }

  Repertoire add(int weight, String name, Runnable work) {
    tally.declare(group, name);
    actions.addAll(Collections.nCopies(weight, new Action(name, work)));
    return this;
  }

  /** Runs one action. It counts if it completes, and the errors that it may end in are counted. */
  void runOne(Dice dice) {
    Action action = dice.pick(actions);
    try {
      action.work.run();
      tally.count(group, action.name);
    } catch (OutOfDeviceMemoryException e) {
      tally.count(Tally.REFUSALS, "out of memory, " + e.reason() + " at " + e.cap());
    } catch (DeviceUnavailableException e) {
      tally.count(Tally.REFUSALS, "no device or strategy");
    } catch (BerthException e) {
      if (!Faults.isNamedIn(e.getMessage())) {
        throw e;
      }
      tally.count(Tally.REFUSALS, "injected fault");
    }
  }

  /** Repeats work that can safely be repeated, until no injected fault stops it. */
  static void despiteFaults(Runnable work) {
    while (true) {
      try {
        work.run();
        return;
      } catch (BerthException e) {
        if (!Faults.isNamedIn(e.getMessage())) {
          throw e;
        }
      }
    }
  }
}
