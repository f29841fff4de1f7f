package dev.berth.console.command;

import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.admin.Admin;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the buffers and pools that a command's arguments name. */
public final class Operands {
  /** The pool of a command that names none. */
  public static final String DEFAULT_POOL = "default";

  private static final Pattern BUFFER = Pattern.compile("(?:(.+):)?(\\d{1,18})");

  private final Invocation invocation;
  private final Map<String, Buffer> handles = new HashMap<>();

  Operands(Invocation invocation) {
    this.invocation = invocation;
  }

  /** Returns what users call a buffer: {@code POOL:ID}. */
  public static String name(BufferInfo buffer) {
    return buffer.pool() + ":" + buffer.id();
  }

  /** Returns an argument as a word for the parser, which knows only text. */
  String word(@Nullable Object argument) {
    if (argument == null) {
      throw CommandFailure.badInput("an argument has no value; is a variable misspelled?");
    }
    if (argument instanceof Buffer buffer) {
      String placeholder = "<buffer " + (handles.size() + 1) + ">";
      handles.put(placeholder, buffer);
      return placeholder;
    }
    return argument instanceof Pool pool ? pool.spec().name() : argument.toString();
  }

  Buffer buffer(String word) {
    Buffer handle = handles.get(word);
    if (handle != null) {
      try {
        var _ = handle.info();
        return handle;
      } catch (IllegalStateException released) {
        throw CommandFailure.badInput(String.valueOf(released.getMessage()));
      }
    }
    Matcher name = BUFFER.matcher(word);
    if (!name.matches()) {
      throw CommandFailure.badInput("'" + word + "' is not a buffer such as default:12 or $b");
    }
    String pool = name.group(1) == null ? DEFAULT_POOL : name.group(1);
    try {
      return invocation
          .service(Admin.class)
          .buffer(pool, Long.parseLong(name.group(2)))
          .orElseThrow(
              () ->
                  CommandFailure.badInput(
                      "buffer " + word + " is released or never existed; see `buffers`"));
    } catch (IllegalArgumentException e) {
      throw CommandFailure.of(e);
    }
  }

  Pool pool(String word) {
    try {
      return invocation.service(MemoryManager.class).pool(word);
    } catch (IllegalArgumentException e) {
      throw CommandFailure.of(e);
    }
  }
}
