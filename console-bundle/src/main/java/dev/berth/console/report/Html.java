package dev.berth.console.report;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Markup that is safe to put in a page: whatever is not already {@code Html} enters as text. */
final class Html {
  static final Html EMPTY = new Html("");

  private final String markup;

  private Html(String markup) {
    this.markup = markup;
  }

  /** Fills each {@code %s} of a constant template with markup, or with a value as text. */
  @SuppressWarnings("AnnotateFormatMethod") // The values are replaced before they are formatted.
  static Html of(String template, Object... values) {
    return new Html(template.formatted(Arrays.stream(values).map(Html::markup).toArray()));
  }

  /** Wraps a script, a style sheet or escaped JSON. Never a user's text. */
  static Html trusted(String markup) {
    return new Html(markup);
  }

  static Html join(Stream<Html> parts) {
    return new Html(parts.map(part -> part.markup).collect(Collectors.joining("\n")));
  }

  private static String markup(Object value) {
    return value instanceof Html html
        ? html.markup
        : value
            .toString()
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("\"", "&quot;")
            .replace("'", "&#39;");
  }

  @Override
  public String toString() {
    return markup;
  }
}
