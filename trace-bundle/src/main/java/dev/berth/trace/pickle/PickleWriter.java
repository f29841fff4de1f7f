package dev.berth.trace.pickle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes plain data as a pickle of protocol 2, in opcodes that PyTorch's memory viewer knows. */
public final class PickleWriter {
  /** The viewer passes a batch as one call's arguments, which a browser limits. */
  private static final int BATCH = 1000;

  private final OutputStream out;
  private final Map<String, Integer> memo = new HashMap<>();

  private PickleWriter(OutputStream out) {
    this.out = out;
  }

  /**
   * Writes a tree of maps, lists, strings, booleans, integers and longs.
   *
   * @throws IllegalArgumentException if it holds anything else
   */
  public static void write(Object value, OutputStream out) throws IOException {
    out.write(Opcode.PROTO);
    out.write(2);
    new PickleWriter(out).writeValue(value);
    out.write(Opcode.STOP);
  }

  private void writeValue(@Nullable Object value) throws IOException {
    switch (value) {
      case null -> out.write(Opcode.NONE);
      case Boolean truth -> out.write(truth ? Opcode.NEWTRUE : Opcode.NEWFALSE);
      case Integer number -> writeLong(number);
      case Long number -> writeLong(number);
      case String text -> writeText(text);
      case List<?> list -> writeList(list);
      case Map<?, ?> map -> writeDict(map);
      default -> throw new IllegalArgumentException("not plain data: " + value.getClass());
    }
  }

  private void writeLong(long value) throws IOException {
    if (value == (int) value) {
      out.write(Opcode.BININT);
      writeLittleEndian(value, Integer.BYTES);
    } else {
      out.write(Opcode.LONG1);
      out.write(Long.BYTES);
      writeLittleEndian(value, Long.BYTES);
    }
  }

  private void writeText(String text) throws IOException {
    Integer known = memo.get(text);
    if (known != null) {
      out.write(Opcode.LONG_BINGET);
      writeLittleEndian(known, Integer.BYTES);
      return;
    }
    byte[] bytes = text.getBytes(UTF_8);
    out.write(Opcode.BINUNICODE);
    writeLittleEndian(bytes.length, Integer.BYTES);
    out.write(bytes);
    out.write(Opcode.LONG_BINPUT);
    writeLittleEndian(memo.size(), Integer.BYTES);
    memo.put(text, memo.size());
  }

  private void writeList(List<?> list) throws IOException {
    out.write(Opcode.EMPTY_LIST);
    for (int from = 0; from < list.size(); from += BATCH) {
      out.write(Opcode.MARK);
      for (Object item : list.subList(from, Math.min(list.size(), from + BATCH))) {
        writeValue(item);
      }
      out.write(Opcode.APPENDS);
    }
  }

  private void writeDict(Map<?, ?> map) throws IOException {
    out.write(Opcode.EMPTY_DICT);
    out.write(Opcode.MARK);
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      writeValue(entry.getKey());
      writeValue(entry.getValue());
    }
    out.write(Opcode.SETITEMS);
  }

  private void writeLittleEndian(long value, int bytes) throws IOException {
    for (int i = 0; i < bytes; i++) {
      out.write((int) (value >>> (8 * i)));
    }
  }
}
