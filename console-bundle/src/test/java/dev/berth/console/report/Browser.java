package dev.berth.console.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.console.output.Json;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Headless Chromium, driven through the DevTools protocol on a pipe, so no port is opened. */
final class Browser implements AutoCloseable {
  private final Path folder;
  private final Process process;
  private final List<String> complaints = new ArrayList<>();
  private String session;
  private String address = "";
  private int calls;
  private boolean loaded;

  /** Skips the test where Chromium is missing, unless this is CI. */
  Browser(Path folder) throws IOException {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .flatMap(dir -> Stream.of(Path.of(dir, "chromium"), Path.of(dir, "google-chrome")))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        chromium.isPresent() || "true".equals(System.getenv("CI")), "needs Chromium on the PATH");
    assertThat(chromium).as("Chromium on the PATH").isPresent();
    this.folder = folder;
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                "exec \"$@\" 3<&0 4>&1 </dev/null >&2",
                "sh",
                chromium.get().toString()));
    command.addAll(
        List.of(
            "--headless",
            "--remote-debugging-pipe",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--hide-scrollbars",
            "--user-data-dir=" + folder.resolve("profile")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // Chromium does not start as root without it.
    }
    process =
        new ProcessBuilder(command).redirectError(folder.resolve("chromium.log").toFile()).start();
    String target = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", target, "flatten", true)).get("sessionId");
    for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
      call(domain + ".enable", Map.of());
    }
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1200, "height", 1100, "deviceScaleFactor", 1, "mobile", false));
  }

  void open(String page) throws IOException {
    address = Files.writeString(folder.resolve(calls + ".html"), page).toUri().toString();
    complaints.clear();
    loaded = false;
    call("Page.navigate", Map.of("url", address));
    while (!loaded) {
      receive();
    }
  }

  /** Returns the script errors, policy violations and requests since the page was opened. */
  List<String> complaints() {
    return complaints;
  }

  String evaluate(String expression) throws IOException {
    Map<String, String> reply =
        call("Runtime.evaluate", Map.of("expression", expression, "awaitPromise", true));
    assertThat(reply).doesNotContainKey("exceptionId");
    return reply.get("value");
  }

  String text(String selector) throws IOException {
    return evaluate(
        "[...document.querySelectorAll(%s)].filter(e => e.checkVisibility()).map(e => e.innerText).join('|')"
            .formatted(Json.of(selector)));
  }

  /** Sends a mouse event to a point of an element, given as fractions of its width and height. */
  void mouse(String type, String selector, double across, double down) throws IOException {
    String box = "document.querySelector(%s).getBoundingClientRect()".formatted(Json.of(selector));
    double x = Double.parseDouble(evaluate(box + ".x + " + box + ".width * " + across));
    double y = Double.parseDouble(evaluate(box + ".y + " + box + ".height * " + down));
    String button = type.equals("mouseMoved") ? "none" : "left";
    call(
        "Input.dispatchMouseEvent",
        Map.of("type", type, "x", x, "y", y, "button", button, "clickCount", 1));
  }

  String tooltipAt(String selector, double across, double down) throws IOException {
    mouse("mouseMoved", selector, across, down);
    return text("#tip");
  }

  void click(String selector) throws IOException {
    mouse("mousePressed", selector, 0.5, 0.5);
    mouse("mouseReleased", selector, 0.5, 0.5);
  }

  void prefer(String scheme) throws IOException {
    call(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }

  /** Saves a picture under {@code target/screenshots}, for people to look at. */
  void screenshot(String name) throws IOException {
    Path file = Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png");
    Files.write(
        file, Base64.getDecoder().decode(call("Page.captureScreenshot", Map.of()).get("data")));
  }

  private Map<String, String> call(String method, Map<String, ?> parameters) throws IOException {
    String id = send(method, parameters);
    while (true) {
      Map<String, String> message = receive();
      if (!message.containsKey("method") && id.equals(message.get("id"))) {
        assertThat(message).as(method).doesNotContainKey("code");
        return message;
      }
    }
  }

  private String send(String method, Map<String, ?> parameters) throws IOException {
    Map<String, Object> request =
        new HashMap<>(Map.of("id", ++calls, "method", method, "params", parameters));
    if (session != null) {
      request.put("sessionId", session);
    }
    process.getOutputStream().write((Json.of(request) + "\0").getBytes(UTF_8));
    process.getOutputStream().flush();
    return Integer.toString(calls);
  }

  /** Returns the next message, flattened to the first value under each name. */
  private Map<String, String> receive() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int next; (next = process.getInputStream().read()) != 0; bytes.write(next)) {
      if (next < 0) {
        throw new EOFException(Files.readString(folder.resolve("chromium.log")));
      }
    }
    Map<String, String> message = new HashMap<>();
    try (JsonParser json =
        new JsonFactory().createParser(ObjectReadContext.empty(), bytes.toByteArray())) {
      for (JsonToken token; (token = json.nextToken()) != null; ) {
        if (token.isScalarValue() && json.currentName() != null) {
          message.putIfAbsent(json.currentName(), json.getString());
        }
      }
    }
    switch (message.getOrDefault("method", "")) {
      case "Page.loadEventFired" -> loaded = true;
      case "Runtime.exceptionThrown", "Log.entryAdded" -> complaints.add(message.toString());
      case "Network.requestWillBeSent" -> {
        if (!address.equals(message.get("url"))) {
          complaints.add("requested " + message.get("url"));
        }
      }
      default -> {}
    }
    return message;
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> helpers = process.descendants().toList();
    session = null;
    send("Browser.close", Map.of());
    process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join().destroyForcibly();
    // A straggler would write to the profile while the test deletes it.
    helpers.forEach(ProcessHandle::destroyForcibly);
  }
}
