package dev.berth.trace.pickle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.HeapBudget;
import dev.berth.trace.file.InputFile;
import dev.berth.trace.file.Limits;
import dev.berth.trace.pickle.Container.Opaque;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/**
 * Reads a pickle of protocol 2 to 5 as data. Unlike a general unpickler it has no means to look up
 * a class or to call anything, and its time and memory are bounded.
 */
public final class PickleReader {
  /** Longer text is clipped: no name in a snapshot comes near this. */
  private static final int LONGEST_TEXT = 4096;

  private static final int REFERENCE_BYTES = 6;
  private static final int OBJECT_BYTES = 48;

  /** What an item of a long array costs besides, while the array is copied in order to grow. */
  private static final int GROWTH_BYTES = 10;

  private static final int LONG_ARRAY = 4096;

  private final PickleInput in;
  private final HeapBudget budget;
  private final List<Object> stack = new ArrayList<>();
  private final Deque<Integer> marks = new ArrayDeque<>();
  private final List<Object> memo = new ArrayList<>();

  private PickleReader(InputFile file) throws IOException {
    in = new PickleInput(file);
    budget = file.budget();
  }

  /** Tells whether a file starts as a pickle of protocol 2 or later does. */
  public static boolean recognises(InputFile file) throws IOException {
    byte[] start = file.peek(1);
    return start.length == 1 && (start[0] & 0xff) == Opcode.PROTO;
  }

  /**
   * Returns a pickle's value, of one of the types that a {@link Container} holds.
   *
   * @throws BadFileException if it names a class, refers to itself, is damaged or is past a limit
   */
  public static Object read(InputFile file) throws IOException {
    return new PickleReader(file).run();
  }

  private Object run() throws IOException {
    for (int opcode = in.readByte(); opcode != Opcode.STOP; opcode = in.readByte()) {
      // No opcode is free, or an endless run of some would go unchecked.
      budget.take(REFERENCE_BYTES + (stack.size() > LONG_ARRAY ? GROWTH_BYTES : 0));
      execute(opcode);
    }
    return top();
  }

  private void execute(int opcode) throws IOException {
    switch (opcode) {
      case Opcode.PROTO -> checkProtocol(in.readByte());
      case Opcode.FRAME -> in.readNumber(8);
      case Opcode.MARK -> mark();
      case Opcode.NONE -> stack.add(Opaque.NONE);
      case Opcode.NEWTRUE -> stack.add(true);
      case Opcode.NEWFALSE -> stack.add(false);
      case Opcode.BININT1 -> pushNumber(in.readNumber(1));
      case Opcode.BININT2 -> pushNumber(in.readNumber(2));
      case Opcode.BININT -> pushLong(4);
      case Opcode.LONG1 -> pushLong(in.readNumber(1));
      case Opcode.LONG4 -> pushLong(in.readNumber(4));
      case Opcode.BINFLOAT -> pushFloat();
      case Opcode.SHORT_BINUNICODE, Opcode.SHORT_BINSTRING -> pushText(in.readNumber(1));
      case Opcode.BINUNICODE, Opcode.BINSTRING -> pushText(in.readNumber(4));
      case Opcode.BINUNICODE8 -> pushText(in.readNumber(8));
      case Opcode.SHORT_BINBYTES -> skipBytes(in.readNumber(1));
      case Opcode.BINBYTES -> skipBytes(in.readNumber(4));
      case Opcode.BINBYTES8, Opcode.BYTEARRAY8 -> skipBytes(in.readNumber(8));
      case Opcode.EMPTY_LIST, Opcode.EMPTY_TUPLE, Opcode.EMPTY_SET -> build(false, 0);
      case Opcode.TUPLE1, Opcode.TUPLE2, Opcode.TUPLE3 -> build(false, opcode - Opcode.TUPLE1 + 1);
      case Opcode.LIST, Opcode.TUPLE, Opcode.FROZENSET -> build(false, popMark());
      case Opcode.EMPTY_DICT -> build(true, 0);
      case Opcode.DICT -> build(true, popMark());
      case Opcode.APPEND -> extend(false, 1);
      case Opcode.APPENDS, Opcode.ADDITEMS -> extend(false, popMark());
      case Opcode.SETITEM -> extend(true, 2);
      case Opcode.SETITEMS -> extend(true, popMark());
      case Opcode.MEMOIZE -> remember(memo.size());
      case Opcode.BINPUT -> remember(in.readNumber(1));
      case Opcode.LONG_BINPUT -> remember(in.readNumber(4));
      case Opcode.BINGET -> recall(in.readNumber(1));
      case Opcode.LONG_BINGET -> recall(in.readNumber(4));
      default -> throw refusal(opcode);
    }
  }

  private BadFileException refusal(int opcode) throws IOException {
    return switch (opcode) {
      case Opcode.GLOBAL, Opcode.INST -> namesClass(in.readLine(), in.readLine());
      case Opcode.STACK_GLOBAL -> namesClass(last(2).getFirst(), top());
      case Opcode.OBJ,
          Opcode.REDUCE,
          Opcode.BUILD,
          Opcode.NEWOBJ,
          Opcode.NEWOBJ_EX,
          Opcode.EXT1,
          Opcode.EXT2,
          Opcode.EXT4,
          Opcode.PERSID,
          Opcode.BINPERSID ->
          in.fault("the pickle builds an instance of a class; only plain data is read");
      default -> damaged(String.format(Locale.ROOT, "0x%02x is no opcode of plain data", opcode));
    };
  }

  private BadFileException namesClass(Object module, Object name) {
    if (!(module instanceof String && name instanceof String)) {
      return in.fault("the pickle names a class; only plain data is read");
    }
    String quoted = BadFileException.quote(module + "." + name);
    return in.fault("the pickle names the class " + quoted + "; only plain data is read");
  }

  private void checkProtocol(int protocol) {
    if (protocol < 2 || protocol > 5) {
      throw in.fault("pickle protocol " + protocol + " is not one of 2 to 5");
    }
  }

  private void pushNumber(long value) {
    budget.take(value >= 0 && value < 128 ? 0 : 24);
    stack.add(value);
  }

  private void pushFloat() throws IOException {
    budget.take(24);
    stack.add(Double.longBitsToDouble(Long.reverseBytes(in.readNumber(8))));
  }

  /** Values from 2^63 to 2^64, such as stream handles, wrap around as unsigned numbers do. */
  private void pushLong(long length) throws IOException {
    if (length <= Long.BYTES) {
      int unused = Long.SIZE - Byte.SIZE * (int) length;
      pushNumber(in.readNumber((int) length) << unused >> unused);
      return;
    }
    long low = in.readNumber(Long.BYTES);
    byte[] high = in.readBytes(length - Long.BYTES, 2);
    if (high.length == 1 && high[0] == 0) {
      pushNumber(low);
    } else {
      stack.add(Opaque.HUGE_NUMBER);
    }
  }

  private void pushText(long length) throws IOException {
    byte[] bytes = in.readBytes(length, LONGEST_TEXT);
    budget.take(OBJECT_BYTES + 2L * bytes.length);
    stack.add(new String(bytes, UTF_8));
  }

  private void skipBytes(long length) throws IOException {
    in.readBytes(length, 0);
    stack.add(Opaque.BYTES);
  }

  private void mark() {
    marks.push(stack.size());
    checkDepth(marks.size());
  }

  /** Returns the number of items above the last mark. */
  private int popMark() {
    if (marks.isEmpty()) {
      throw damaged("a container ends that never began");
    }
    return stack.size() - marks.pop();
  }

  private void build(boolean dict, int count) {
    budget.take(OBJECT_BYTES);
    var container = new Container(dict);
    fill(container, count);
    stack.add(container);
  }

  private void extend(boolean dict, int count) {
    if (!(last(count + 1).getFirst() instanceof Container target) || target.isDict() != dict) {
      throw damaged("items are added to something that is not a " + (dict ? "dict" : "list"));
    }
    fill(target, count);
  }

  private void fill(Container container, int count) {
    if (container.isDict() && count % 2 != 0) {
      throw damaged("a key has no value");
    }
    budget.take(container.size() > LONG_ARRAY ? (long) count * GROWTH_BYTES : 0);
    List<Object> items = last(count);
    if (!container.addAll(items)) {
      throw in.fault("the pickle refers to itself, which no snapshot does");
    }
    checkDepth(container.depth());
    items.clear();
  }

  /** Picklers number their memo in order, from 0 or 1. */
  private void remember(long index) {
    if (index > memo.size() + 1L) {
      throw damaged("its memo is out of order");
    }
    while (memo.size() <= index) {
      budget.take(GROWTH_BYTES);
      memo.add(Opaque.NONE);
    }
    memo.set((int) index, top());
  }

  private void recall(long index) {
    if (index >= memo.size()) {
      throw damaged("it refers to a value that it never stored");
    }
    stack.add(memo.get((int) index));
  }

  private Object top() {
    return last(1).getFirst();
  }

  private List<Object> last(int count) {
    int floor = marks.isEmpty() ? 0 : marks.getFirst();
    if (stack.size() - count < floor) {
      throw damaged("a value is missing");
    }
    return stack.subList(stack.size() - count, stack.size());
  }

  private void checkDepth(int depth) {
    if (depth > Limits.NESTING) {
      throw in.fault("the pickle is nested deeper than the limit of " + Limits.NESTING);
    }
  }

  private BadFileException damaged(String how) {
    return in.fault("the pickle is damaged: " + how);
  }
}
