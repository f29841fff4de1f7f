package dev.berth.trace.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.trace.file.InputFile;
import dev.berth.trace.file.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A file's characters, in whichever of the usual encodings it was saved. */
final class Text extends Reader {
  /** Room for the longest line, and for a title of that length above it. */
  private static final int HEAD_LENGTH = 2 * Limits.LINE_LENGTH + 4;

  private final BufferedReader characters;
  private final String head;
  private char lastVisible;

  Text(InputFile file) throws IOException {
    Charset charset = charsetOf(file.peek(HEAD_LENGTH));
    characters = new BufferedReader(new InputStreamReader(file.content(), charset));
    characters.mark(1);
    if (characters.read() != '\uFEFF') {
      characters.reset();
    }
    characters.mark(HEAD_LENGTH + 1);
    CharBuffer start = CharBuffer.allocate(HEAD_LENGTH);
    int count = 0;
    while (count >= 0 && start.hasRemaining()) {
      count = characters.read(start);
    }
    head = start.flip().toString();
    characters.reset();
  }

  /** Returns the start of the text, whatever has been read since. */
  String head() {
    return head;
  }

  /** Returns the last character read that is not white space. */
  char lastVisible() {
    return lastVisible;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = characters.read(into, offset, length);
    for (int i = offset + count - 1; i >= offset; i--) {
      if (into[i] > ' ') {
        lastVisible = into[i];
        break;
      }
    }
    return count;
  }

  /**
   * Reads a file to its end, or until more than {@code most} lines had an ASCII letter or digit.
   * Only LF ends a line here, since a search for one character is vectorised.
   */
  static long countLines(InputFile file, long most) throws IOException {
    Charset saved = charsetOf(file.peek(HEAD_LENGTH));
    // Where ASCII takes one byte a character, the rest need not be decoded.
    Charset charset = saved.encode("a").remaining() == 1 ? StandardCharsets.ISO_8859_1 : saved;
    byte[] buffer = new byte[64 << 10];
    long lines = 0;
    boolean counted = false;
    for (int count = buffer.length; count > 0 && lines <= most; ) {
      count = file.content().readNBytes(buffer, 0, buffer.length);
      String chunk = new String(buffer, 0, count, charset);
      for (int at = 0; at < chunk.length(); at++) {
        if (!counted && chunk.charAt(at) < 0x80 && Character.isLetterOrDigit(chunk.charAt(at))) {
          counted = true;
          lines++;
        }
        if (counted) {
          at = chunk.indexOf('\n', at);
          if (at < 0) {
            break;
          }
          counted = false;
        }
      }
    }
    return lines;
  }

  @Override
  public void close() throws IOException {
    characters.close();
  }

  /** Headers are ASCII, so zero bytes give wide encodings away even without a byte-order mark. */
  private static Charset charsetOf(byte[] start) {
    int first = ByteBuffer.wrap(Arrays.copyOf(start, 4)).getInt();
    if (start.length < 4) {
      return first >>> 16 == 0xFFFE ? StandardCharsets.UTF_16LE : UTF_8;
    } else if ((first & 0xFFFF) == 0) {
      return StandardCharsets.UTF_32LE;
    } else if (first >>> 16 == 0) {
      return StandardCharsets.UTF_32BE;
    } else if (first >>> 16 == 0xFFFE || start[1] == 0) {
      return StandardCharsets.UTF_16LE;
    } else if (first >>> 16 == 0xFEFF || start[0] == 0) {
      return StandardCharsets.UTF_16BE;
    }
    boolean marked = first >>> 8 == 0xEFBBBF;
    return marked || isUtf8(start) ? UTF_8 : Charset.forName("windows-1252");
  }

  private static boolean isUtf8(byte[] start) {
    CharBuffer decoded = CharBuffer.allocate(start.length);
    return !UTF_8.newDecoder().decode(ByteBuffer.wrap(start), decoded, false).isError();
  }
}
