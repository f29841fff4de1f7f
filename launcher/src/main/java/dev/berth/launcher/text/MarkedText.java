package dev.berth.launcher.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.spi.CharsetProvider;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * UTF-8, or UTF-16 where a byte order mark says so; the mark is dropped. It is a charset because
 * the name of a charset is all that File Install lets one choose about how it reads a file.
 */
public final class MarkedText extends Charset {
  /** The name under which {@link Charset#forName} finds it. */
  public static final String NAME = "x-berth-marked-text";

  /** Creates the charset. */
  public MarkedText() {
    super(NAME, new String[0]);
  }

  @Override
  public boolean contains(Charset other) {
    return UTF_8.contains(other);
  }

  @Override
  public CharsetEncoder newEncoder() {
    return UTF_8.newEncoder();
  }

  @Override
  public CharsetDecoder newDecoder() {
    return new Decoder(this);
  }

  private static final class Decoder extends CharsetDecoder {
    private static final ByteBuffer UTF_8_MARK = UTF_8.encode("\uFEFF").asReadOnlyBuffer();

    private @Nullable CharsetDecoder chosen;

    Decoder(Charset charset) {
      super(charset, 1, 1);
    }

    @Override
    protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
      if (chosen == null) {
        if (!in.hasRemaining()) {
          return CoderResult.UNDERFLOW;
        }
        byte first = in.get(in.position());
        int markSize = UTF_8_MARK.remaining();
        if (first == UTF_8_MARK.get(0)) {
          if (in.remaining() < markSize) {
            return CoderResult.UNDERFLOW;
          }
          if (in.slice(in.position(), markSize).equals(UTF_8_MARK)) {
            in.position(in.position() + markSize);
          }
        }
        // Either mark of UTF-16 begins with a byte that UTF-8 never uses.
        chosen = (first == (byte) 0xFF || first == (byte) 0xFE ? UTF_16 : UTF_8).newDecoder();
      }
      return chosen.decode(in, out, false);
    }

    @Override
    protected void implReset() {
      chosen = null;
    }
  }

  /** Makes the charset known to the JDK. */
  public static final class Provider extends CharsetProvider {
    @Override
    public Iterator<Charset> charsets() {
      return List.<Charset>of(new MarkedText()).iterator();
    }

    @Override
    public @Nullable Charset charsetForName(String name) {
      return NAME.equalsIgnoreCase(name) ? new MarkedText() : null;
    }
  }
}
