package dev.berth.trace.pickle;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A list, tuple, set or dict from a pickle. Its items are containers, strings, longs, doubles,
 * booleans and {@link Opaque} values. Containers may be shared but never form a cycle, and compare
 * by identity.
 */
public final class Container {
  /** A value whose content is not kept. */
  public enum Opaque {
    NONE,
    BYTES,
    HUGE_NUMBER
  }

  private static final Object[] EMPTY = {};

  private final boolean dict;

  /** A dict's keys and values take turns: a snapshot has millions of small dicts. */
  private Object[] items = EMPTY;

  private int size;
  private byte depth = 1;
  private boolean sealed;

  Container(boolean dict) {
    this.dict = dict;
  }

  /** Tells a dict from the other kinds. */
  public boolean isDict() {
    return dict;
  }

  /** Returns the number of items, or of a dict's keys. */
  public int size() {
    return dict ? size / 2 : size;
  }

  /** Returns an item of a container other than a dict. */
  public Object get(int index) {
    return items[Objects.checkIndex(index, size)];
  }

  /** Returns a dict's value for a key, by a linear search, or null if it is absent or None. */
  public @Nullable Object get(String key) {
    for (int i = size - 2; i >= 0; i -= 2) {
      if (key.equals(items[i])) {
        return items[i + 1] instanceof Opaque opaque && opaque == Opaque.NONE ? null : items[i + 1];
      }
    }
    return null;
  }

  int depth() {
    return depth;
  }

  /**
   * Adds items, and tells whether that was free of self-reference.
   *
   * <p>Python fills a container before it puts it into another, unless they form a cycle. So a
   * container that is inside another is sealed, which rules cycles out and keeps depths exact.
   */
  boolean addAll(List<Object> added) {
    if (size + added.size() > items.length) {
      items = Arrays.copyOf(items, Math.max(size + added.size(), size + size / 2));
    }
    for (Object item : added) {
      if (item instanceof Container inner) {
        inner.sealed = true;
        depth = (byte) Math.max(depth, inner.depth + 1);
      }
      items[size++] = item;
    }
    return !sealed;
  }
}
