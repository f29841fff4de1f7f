package dev.berth.launcher.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a Gogo script. */
public final class ScriptFile {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_LINE = 64 << 10;

  private ScriptFile() {}

  /**
   * Returns a script's text, with plain line ends.
   *
   * @throws IOException if the file is missing, too large or not text; the message names it
   */
  public static String read(Path file) throws IOException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new IOException(
          file + (Files.exists(file) ? ": not a readable file" : ": no such file"));
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException(file + ": a script may be 1 MiB at most");
    }
    // Text pasted from a web page or a word processor brings no-break spaces.
    String text = decode(bytes).replace("\r\n", "\n").replace('\r', '\n').replace('\u00A0', ' ');
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      if (line.length() > MAX_LINE) {
        throw new IOException(file + ":" + number + ": a line may be 64 KiB at most");
      }
      if (line.indexOf(0) >= 0) {
        throw new IOException(file + ":" + number + ": not text; save the script as UTF-8");
      }
    }
    return text;
  }

  private static String decode(byte[] bytes) {
    try {
      return new MarkedText().newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException _) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }
}
