package dev.berth.trace.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks gzip data, and stops a small file that would unpack without end. */
final class Gunzip extends GZIPInputStream {
  /** Real traces shrink about tenfold, and deflate's best is about a thousandfold. */
  private static final int SUSPECT_RATIO = 200;

  private static final long ALWAYS_ALLOWED = 1L << 30;
  private static final int MOST_EMPTY_MEMBERS = 100;

  private final String file;
  private long packed;
  private long unpacked;
  private int depth;

  Gunzip(String file, InputStream packedData) throws IOException {
    super(packedData, 64 << 10);
    this.file = file;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    packed += len;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    // The JDK calls this again for each member that ends, and so recurses through empty ones.
    if (++depth > MOST_EMPTY_MEMBERS) {
      throw new ZipException("over " + MOST_EMPTY_MEMBERS + " empty members in a row");
    }
    int count = super.read(into, offset, length);
    unpacked += --depth == 0 ? Math.max(count, 0) : 0;
    if (unpacked > ALWAYS_ALLOWED && unpacked / SUSPECT_RATIO > packed) {
      throw new BadFileException(
          file,
          "past the limit for gzip: it unpacks to more than 1 GiB and to more than "
              + SUSPECT_RATIO
              + " times its size; if it is genuine, unpack it first");
    }
    return count;
  }
}
