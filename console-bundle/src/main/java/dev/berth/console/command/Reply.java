package dev.berth.console.command;

import dev.berth.console.output.Columns;
import dev.berth.console.output.Fields;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What a command has to show, for people and for programs.
 *
 * @param data what {@code --json} prints
 * @param text what is printed otherwise; may be empty
 * @param value what a Gogo variable receives, or null for a map of the data that prints as the text
 * @param failure why the job failed although it has results, or null
 */
public record Reply(Fields data, String text, @Nullable Object value, @Nullable String failure) {

  /** Returns the reply of a job that succeeded. */
  public static Reply of(Fields data, String text) {
    return new Reply(data, text, null, null);
  }

  /** Returns a table, whose JSON is an object with the rows under one key. */
  public static <T> Reply listing(String key, Columns<T> columns, Collection<? extends T> rows) {
    return of(Fields.of(key, columns.json(rows)), columns.table(rows));
  }

  /** Returns this reply with an object that stands for it in the shell, and prints itself. */
  public Reply returning(Object object) {
    return new Reply(data, text, object, failure);
  }

  /** Returns this reply as a failure: it is printed, the reason follows, and the status is 1. */
  public Reply failing(String reason) {
    return new Reply(data, text, value, reason);
  }
}
