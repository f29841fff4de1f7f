package dev.berth.core.osgi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One setting, as its author meant it.
 *
 * <p>Unless told otherwise, File Install reads a file as ISO 8859-1 properties. A byte order mark
 * then becomes part of the first key, or hides a comment. It also ends a key at the first space.
 */
record SavedEntry(String key, String value) {
  private static final Pattern RESERVED = Pattern.compile("(?is)reserved\\s*[=:]?\\s*(.*)");
  private static final Pattern COMMENT = Pattern.compile("(?s)(?:^|\\s)#.*");
  private static final Pattern QUOTED = Pattern.compile("(?s)([\"'])(.*)\\1");

  /** Returns the setting, or nothing if the line was blank, a comment or a section heading. */
  static Optional<SavedEntry> of(String rawKey, String rawValue) {
    if (rawKey.indexOf('\0') >= 0) {
      // Lines may have collapsed into one key by now, so this cannot be repaired.
      throw new IllegalArgumentException(
          "The file is in UTF-16. Save it as UTF-8, or set felix.fileinstall.configEncoding");
    }
    String key = clean(rawKey);
    String value = clean(rawValue);
    if (key.isEmpty()) {
      // The first line was indented, and the byte order mark was read as its key.
      String[] parts = value.split("\\s*[=:]\\s*|\\s+", 2);
      return parts[0].isEmpty() ? Optional.empty() : of(parts[0], parts.length > 1 ? parts[1] : "");
    }
    if ("#!;[/".indexOf(key.charAt(0)) >= 0) {
      return Optional.empty();
    }
    Matcher reserved = RESERVED.matcher(value);
    if (key.equalsIgnoreCase("max") && reserved.matches()) {
      return of("maxReserved", reserved.group(1));
    }
    if (!QUOTED.matcher(value).matches()) {
      value = COMMENT.matcher(value).replaceFirst("").strip();
    }
    Matcher quoted = QUOTED.matcher(value);
    return Optional.of(new SavedEntry(key, quoted.matches() ? quoted.group(2) : value));
  }

  private static String clean(String text) {
    return asUtf8(text).replace("\uFEFF", "").replace('\u00A0', ' ').strip();
  }

  /** Text in ISO 8859-1 is as good as never valid UTF-8 by chance. */
  private static String asUtf8(String text) {
    if (!ISO_8859_1.newEncoder().canEncode(text)) {
      return text;
    }
    String decoded = new String(text.getBytes(ISO_8859_1), UTF_8);
    return decoded.indexOf('\uFFFD') < 0 ? decoded : text;
  }
}
