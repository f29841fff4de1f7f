package dev.berth.trace.torch;

import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.Limits;
import dev.berth.trace.pickle.Container;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A dict of a snapshot, whose values are checked as they are taken. */
final class Fields {
  /** Keys are searched one by one, and PyTorch's dicts have about ten. */
  private static final int MOST_KEYS = 200;

  private static final long HIGHEST_ADDRESS = 1L << 62;

  private final String file;
  private final Supplier<String> place;
  private final Container dict;

  /** {@code place} says where the value is, such as {@code segments[3]}. */
  Fields(String file, Supplier<String> place, Object value) {
    this.file = file;
    this.place = place;
    if (!(value instanceof Container container && container.isDict())) {
      throw fault("is not a dict");
    } else if (container.size() > MOST_KEYS) {
      throw fault("has more than " + MOST_KEYS + " keys");
    }
    dict = container;
  }

  boolean has(String key) {
    return dict.get(key) != null;
  }

  boolean isTrue(String key) {
    return dict.get(key) instanceof Boolean truth && truth;
  }

  String text(String key) {
    if (dict.get(key) instanceof String text) {
      return text;
    }
    throw fault("has no text under '" + key + "'");
  }

  long address(String key) {
    return number(key, HIGHEST_ADDRESS);
  }

  long size(String key) {
    return number(key, Limits.BUFFER_BYTES);
  }

  long number(String key, long most) {
    if (!(dict.get(key) instanceof Long number)) {
      throw fault("has no whole number under '" + key + "'");
    } else if (number < 0 || number > most) {
      throw fault("has " + number + " under '" + key + "', past the limits of 0 and " + most);
    }
    return number;
  }

  Container list(String key) {
    if (dict.get(key) instanceof Container list && !list.isDict()) {
      return list;
    }
    throw fault("has no list under '" + key + "'");
  }

  /** Returns a value that may be absent or of any type. */
  @Nullable Object any(String key) {
    return dict.get(key);
  }

  private BadFileException fault(String cause) {
    return new BadFileException(
        file, "not a PyTorch memory snapshot: " + place.get() + " " + cause);
  }
}
