package dev.berth.architecture.manual;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Java block of a page: statements, declarations, or a quotation from an example. */
record Snippet(Path page, int line, String code) {
  private static final Pattern QUOTATION = Pattern.compile("// From (\\S+\\.java)\\R");
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(\\s*//.*\\R)*\\s*(@|(public|protected|private|static|class|record|interface|enum) )");

  /** The file that the first line names, as in {@code // From examples/.../Main.java}. */
  Optional<Path> quotedFile() {
    Matcher first = QUOTATION.matcher(code);
    return first.lookingAt() ? Optional.of(Page.ROOT.resolve(first.group(1))) : Optional.empty();
  }

  boolean isStatements() {
    return !DECLARATION.matcher(code).lookingAt();
  }

  String className() {
    return "Snippet_" + page.getFileName().toString().replaceAll("\\W", "_") + "_" + line;
  }
}
