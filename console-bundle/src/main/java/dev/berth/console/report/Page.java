package dev.berth.console.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.berth.console.output.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The frame of every report: a title, headline figures, sections, and one script with its data. */
final class Page {
  private final String command;
  private final String subject;
  private final List<Html> figures = new ArrayList<>();
  private final List<Html> sections = new ArrayList<>();

  Page(String command, String subject) {
    this.command = command;
    this.subject = subject;
  }

  Page figure(String name, String value) {
    figures.add(Html.of("<div><dt>%s</dt><dd>%s</dd></div>", name, value));
    return this;
  }

  Page warnings(List<String> warnings) {
    warnings.forEach(warning -> add(Html.of("<p class='warning'>%s</p>", warning)));
    return this;
  }

  Page add(Html section) {
    sections.add(section);
    return this;
  }

  /** Returns the page, whose policy lets it run its own script and load nothing. */
  String render(String scriptName, Map<String, ?> data) {
    String script = "'use strict';\n" + resource("canvas.js") + resource(scriptName);
    return Html.of(
            """
            <!doctype html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy"
              content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%s · berth %s</title>
            <style>%s</style>
            </head>
            <body>
            <header><div><p>berth %s</p><h1>%s</h1></div><dl>%s</dl></header>
            <main>%s</main>
            <div id="tip" role="tooltip" hidden></div>
            <script id="data" type="application/json">%s</script>
            <script>%s</script>
            </body>
            </html>
            """,
            digest(script),
            subject,
            command,
            Html.trusted(resource("report.css")),
            command,
            subject,
            Html.join(figures.stream()),
            Html.join(sections.stream()),
            // Inside a script element only "<" can end the data early.
            Html.trusted(Json.of(data).replace("<", "\\u003c")),
            Html.trusted(script))
        .toString();
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      // A browser turns CRLF into LF before it checks the digest.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String digest(String script) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
