package dev.berth.architecture.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnippetsTest {
  @TempDir Path classes;

  @Test
  void everyJavaBlockCompiles() throws IOException {
    List<Snippet> blocks = javaBlocks().filter(block -> block.quotedFile().isEmpty()).toList();

    assertThat(blocks).isNotEmpty();
    assertThat(SnippetCompiler.compile(blocks, classes)).isEmpty();
  }

  @Test
  void aBrokenBlockIsNamedByPageAndLine() {
    Page page = new Page(Path.of("page.md"), "# Title\n\n```java\npool.trim();\npool.x();\n```\n");

    assertThat(SnippetCompiler.compile(page.javaBlocks(), classes))
        .singleElement()
        .asString()
        .contains("page.md:5: cannot find symbol");
  }

  @Test
  void aQuotationMatchesItsExample() throws IOException {
    for (Snippet block : javaBlocks().filter(each -> each.quotedFile().isPresent()).toList()) {
      List<String> quoted = stripped(block.code()).skip(1).filter(s -> !s.equals("...")).toList();

      assertThat(stripped(Files.readString(block.quotedFile().orElseThrow())))
          .as("%s:%d", block.page(), block.line())
          .containsSubsequence(quoted);
    }
  }

  @Test
  void theReadmeRunsOnTheCpu() throws Exception {
    Snippet block = Page.read(Page.README).javaBlocks().getFirst();
    assertThat(SnippetCompiler.compile(List.of(block), classes)).isEmpty();

    assertThat(outputOf(block)).contains("cpu:0");
  }

  private String outputOf(Snippet block) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream original = System.out;
    URL[] path = {classes.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, SnippetsTest.class.getClassLoader())) {
      Class<?> type = loader.loadClass(block.className());
      Constructor<?> create = type.getDeclaredConstructor();
      Method run = type.getDeclaredMethod("run");
      create.setAccessible(true);
      run.setAccessible(true);
      System.setOut(new PrintStream(printed, true, UTF_8));
      run.invoke(create.newInstance());
    } finally {
      System.setOut(original);
    }
    return printed.toString(UTF_8);
  }

  private static Stream<Snippet> javaBlocks() throws IOException {
    return Page.all().stream().flatMap(page -> page.javaBlocks().stream());
  }

  private static Stream<String> stripped(String code) {
    return code.lines().map(String::strip);
  }
}
