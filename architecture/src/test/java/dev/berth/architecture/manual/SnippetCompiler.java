package dev.berth.architecture.manual;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles snippets against the test class path, each as a class of its own. */
final class SnippetCompiler {
  private static final String IMPORTS =
      Stream.of(
              "dev.berth",
              "dev.berth.admin",
              "dev.berth.arrow",
              "dev.berth.plan",
              "dev.berth.planned",
              "dev.berth.spi",
              "dev.berth.tck",
              "java.lang.foreign",
              "java.nio.channels",
              "java.nio.file",
              "java.util",
              "org.apache.arrow.memory",
              "org.apache.arrow.vector",
              "org.osgi.service.component.annotations")
          .map(name -> "import " + name + ".*;")
          .collect(joining());

  /** What a page may use without declaring it. The README's code must stand alone. */
  private static final String CONTEXT =
      """
      abstract class Context {
        MemoryManager memory;
        Pool pool;
        Buffer buffer;
        MemoryPlan plan;
        MemorySegment pixels, result;
        FileChannel channel;
        Path file;
        int layers;
        int[] weights;
        long[] sizes, offsets;

        abstract void launch(long stream, long address);
        abstract void compute(MemorySegment weights);

        record NpuDevice(String name) implements Device {
          NpuDevice() { this("npu:0"); }
          public DeviceAllocator open(DeviceContext context) { return null; }
        }
      }
      """;

  private SnippetCompiler() {}

  /** Writes the classes to {@code output}, and returns each error with its page and line. */
  static List<String> compile(List<Snippet> snippets, Path output) {
    List<JavaFileObject> sources = new ArrayList<>();
    sources.add(source("Context", CONTEXT));
    for (Snippet snippet : snippets) {
      sources.add(source(snippet.page().getFileName().toString(), asClass(snippet)));
    }
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options =
        List.of(
            "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", output.toString());
    boolean compiled =
        ToolProvider.getSystemJavaCompiler()
            .getTask(null, null, found, options, null, sources)
            .call();
    return compiled
        ? List.of()
        : found.getDiagnostics().stream().map(SnippetCompiler::describe).toList();
  }

  /** Pads the code so that the compiler's line numbers are the page's. */
  private static String asClass(Snippet snippet) {
    String code = "\n".repeat(snippet.line() - 1) + snippet.code();
    String members = snippet.isStatements() ? "void run() throws Exception {" + code + "}" : code;
    return snippet.page().equals(Page.README)
        ? "class %s {%s}".formatted(snippet.className(), members)
        : "abstract class %s extends Context {%s}".formatted(snippet.className(), members);
  }

  private static JavaFileObject source(String name, String code) {
    return SimpleJavaFileObject.forSource(URI.create("page:/" + name), IMPORTS + code);
  }

  private static String describe(Diagnostic<? extends JavaFileObject> problem) {
    String page = problem.getSource() == null ? "javac" : problem.getSource().getName();
    return page + ":" + problem.getLineNumber() + ": " + problem.getMessage(Locale.ROOT);
  }
}
