package dev.berth.trace.torch;

import dev.berth.trace.file.HeapBudget;
import dev.berth.trace.pickle.Container;
import java.util.IdentityHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks from a stack the one frame that a user would call a block's holder. For one thread. */
final class Frames {
  static final String UNKNOWN = "(no stack recorded)";

  private static final int MOST_KEYS = 16;
  private static final int LONGEST_PART = 120;

  /** Installed packages, PyTorch, the standard library on Unix and Windows, and generated code. */
  private static final Pattern LIBRARY =
      Pattern.compile("(site|dist)-packages/|(^|/)torch/|/lib(64)?/python\\d|/Lib/[^/]+$|^<");

  /** The user's code where it has no file: a notebook's cell, or a line at the prompt. */
  private static final Pattern TYPED = Pattern.compile("<(ipython|python-input|command-|stdin)");

  private final HeapBudget budget;

  // A pickle shares frames between stacks and stacks between entries: judge each only once.
  private final IdentityHashMap<Container, Frame> frames = new IdentityHashMap<>();
  private final IdentityHashMap<Container, String> longStacks = new IdentityHashMap<>();

  /** From least to most telling. */
  private enum Origin {
    NOTHING,
    NATIVE,
    LIBRARY,
    PROGRAM
  }

  private record Frame(Origin origin, String label) {
    static final Frame NONE = new Frame(Origin.NOTHING, UNKNOWN);
  }

  Frames(HeapBudget budget) {
    this.budget = budget;
  }

  /** Returns the innermost frame of the user's own Python, or else of a library, or else any. */
  String holder(@Nullable Object stack) {
    if (!(stack instanceof Container list) || list.isDict()) {
      return UNKNOWN;
    }
    return list.size() > 100 ? longStacks.computeIfAbsent(list, this::choose) : choose(list);
  }

  private String choose(Container stack) {
    Frame best = Frame.NONE;
    for (int i = 0; i < stack.size() && best.origin() != Origin.PROGRAM; i++) {
      if (stack.get(i) instanceof Container dict && dict.isDict() && dict.size() <= MOST_KEYS) {
        Frame frame = frames.computeIfAbsent(dict, this::describe);
        best = frame.origin().compareTo(best.origin()) > 0 ? frame : best;
      }
    }
    return best.label();
  }

  private Frame describe(Container dict) {
    budget.take(4 * LONGEST_PART);
    if (!(dict.get("filename") instanceof String filename)) {
      return Frame.NONE;
    }
    String path = filename.replace('\\', '/');
    boolean typed = TYPED.matcher(path).lookingAt();
    boolean python = typed || path.endsWith(".py");
    boolean library = !typed && LIBRARY.matcher(path).find();
    Origin origin = !python ? Origin.NATIVE : library ? Origin.LIBRARY : Origin.PROGRAM;
    String folderAndFile = path.substring(path.lastIndexOf('/', path.lastIndexOf('/') - 1) + 1);
    String line = dict.get("line") instanceof Long number ? ":" + number : "";
    String function = dict.get("name") instanceof String name ? " " + printable(name) : "";
    return new Frame(origin, printable(folderAndFile) + line + function);
  }

  private static String printable(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_PART)).replaceAll("\\p{Cc}", "?");
  }
}
