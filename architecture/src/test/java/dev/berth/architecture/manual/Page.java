package dev.berth.architecture.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual. */
record Page(Path file, String text) {
  static final Path ROOT = Path.of("..");
  static final Path README = ROOT.resolve("README.md");

  private static final Pattern FENCED = Pattern.compile("(?ms)^ *```(\\w*)\\R(.*?)^ *```");
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ +(.+)$");
  private static final Pattern EXAMPLE = Pattern.compile("\\bexamples/[\\w./-]*\\w");

  static Page read(Path file) throws IOException {
    return new Page(file, Files.readString(file));
  }

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>();
    for (Path folder : List.of(ROOT, ROOT.resolve("docs"))) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.filter(path -> path.toString().endsWith(".md")).sorted().toList()) {
          pages.add(read(file));
        }
      }
    }
    return pages;
  }

  List<Snippet> javaBlocks() {
    return FENCED
        .matcher(text)
        .results()
        .filter(block -> block.group(1).equals("java"))
        .map(block -> new Snippet(file, lineOf(block.start(2)), block.group(2)))
        .toList();
  }

  List<String> relativeLinks() {
    return LINK.matcher(prose()).results().map(link -> link.group(1)).toList();
  }

  /** The headings, spelled as GitHub spells their anchors. */
  List<String> anchors() {
    return HEADING
        .matcher(prose())
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  List<String> examplePaths() {
    return EXAMPLE.matcher(text).results().map(path -> path.group()).toList();
  }

  private String prose() {
    return FENCED.matcher(text).replaceAll("");
  }

  private int lineOf(int index) {
    return 1 + (int) text.substring(0, index).lines().count();
  }
}
