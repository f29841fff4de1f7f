package dev.berth.trace.record;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/**
 * Writes RMM's allocation log, for one thread at a time. It runs inside every allocation, so it
 * formats its digits in place and makes no garbage; no cell ever needs quoting.
 */
final class LogWriter {
  static final byte[] ALLOCATE = ascii("allocate");
  static final byte[] FREE = ascii("free");
  static final byte[] FAILURE = ascii("allocate failure");

  private static final byte[] HEX_DIGITS = ascii("0123456789abcdef");
  private static final int LONGEST_ROW = 128;
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final OutputStream out;
  private final byte[] buffer = new byte[64 << 10];
  private int filled;
  private long second = -1;
  private byte[] clock = {};

  LogWriter(OutputStream out) {
    this.out = out;
    put(ascii("Thread,Time,Action,Pointer,Size,Stream\n"));
  }

  /** Writes a row; {@code micros} counts from some midnight. */
  void write(long thread, long micros, byte[] action, long pointer, long size, long stream)
      throws IOException {
    if (filled > buffer.length - LONGEST_ROW) {
      flush();
    }
    if (micros / MICROS_PER_SECOND != second) {
      second = micros / MICROS_PER_SECOND;
      LocalTime time = LocalTime.MIDNIGHT.plusSeconds(second);
      clock = ascii("," + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + ".");
    }
    putDecimal(thread);
    put(clock);
    putDigits(micros % MICROS_PER_SECOND, 6);
    buffer[filled++] = ',';
    put(action);
    putHexadecimal(pointer);
    buffer[filled++] = ',';
    putDecimal(size);
    putHexadecimal(stream);
    buffer[filled++] = '\n';
  }

  void flush() throws IOException {
    out.write(buffer, 0, filled);
    filled = 0;
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }

  private void put(byte[] text) {
    System.arraycopy(text, 0, buffer, filled, text.length);
    filled += text.length;
  }

  private void putDecimal(long value) {
    int digits = 1;
    for (long rest = value / 10; rest > 0; rest /= 10) {
      digits++;
    }
    putDigits(value, digits);
  }

  private void putDigits(long value, int digits) {
    long rest = value;
    for (int i = filled + digits - 1; i >= filled; i--, rest /= 10) {
      buffer[i] = (byte) ('0' + rest % 10);
    }
    filled += digits;
  }

  private void putHexadecimal(long value) {
    int at = filled;
    buffer[at++] = ',';
    buffer[at++] = '0';
    buffer[at++] = 'x';
    for (int shift = (63 - Long.numberOfLeadingZeros(value | 1)) & ~3; shift >= 0; shift -= 4) {
      buffer[at++] = HEX_DIGITS[(int) (value >>> shift) & 15];
    }
    filled = at;
  }
}
