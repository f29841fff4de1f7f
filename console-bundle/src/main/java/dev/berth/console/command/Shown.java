package dev.berth.console.command;

import dev.berth.console.output.Fields;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A reply as the shell holds it: a script reads it as a map, and it prints as its text. */
public final class Shown extends AbstractMap<String, @Nullable Object> {
  private final Fields data;
  private final String text;

  Shown(Fields data, String text) {
    this.data = data;
    this.text = text;
  }

  @Override
  public Set<Map.Entry<String, @Nullable Object>> entrySet() {
    return data.entrySet();
  }

  @Override
  public String toString() {
    return text;
  }
}
