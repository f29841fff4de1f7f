package dev.berth.trace.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import dev.berth.trace.file.BadFileException;
import dev.berth.trace.file.Limits;

/**
 * The cells of the row last parsed, without the space around them. It is reused for every row and
 * makes no strings unless asked, which is what keeps long traces quick.
 */
final class Row extends AbstractBaseCsvCallbackHandler<Row> {
  private final String file;
  private final long linesAbove;
  private final char[] characters = new char[Limits.LINE_LENGTH];
  private final int[] starts = new int[Limits.LINE_LENGTH + 2];
  private int cells;
  private int filledCells;
  private int lineLength;
  private long line;
  private boolean endsQuoted;

  Row(String file, long linesAbove) {
    this.file = file;
    this.linesAbove = linesAbove;
  }

  static BadFileException tooLong(String file, long line) {
    return new BadFileException(
        file, line, "the line is longer than the limit of 64 KiB, or a quote is never closed");
  }

  long line() {
    return line;
  }

  int cells() {
    return cells;
  }

  /** Returns the number of cells up to the last that is not empty. */
  int filledCells() {
    return filledCells;
  }

  /** Tells whether the last cell parsed, in this row or an earlier one, began with a quote. */
  boolean endsQuoted() {
    return endsQuoted;
  }

  int length(int cell) {
    return cell < 0 || cell >= cells ? 0 : starts[cell + 1] - starts[cell];
  }

  char charAt(int cell, int index) {
    return characters[starts[cell] + index];
  }

  String text(int cell) {
    return length(cell) == 0 ? "" : new String(characters, starts[cell], length(cell));
  }

  @Override
  protected void handleBegin(long startingLine) {
    line = linesAbove + startingLine;
    cells = 0;
    filledCells = 0;
    lineLength = -1;
  }

  @Override
  protected void handleField(int cell, char[] source, int offset, int length, boolean quoted) {
    lineLength += length + 1;
    if (lineLength > Limits.LINE_LENGTH) {
      throw tooLong(file, line);
    }
    int from = offset;
    int to = offset + length;
    while (from < to && isSpace(source[from])) {
      from++;
    }
    while (from < to && isSpace(source[to - 1])) {
      to--;
    }
    System.arraycopy(source, from, characters, starts[cell], to - from);
    starts[cell + 1] = starts[cell] + to - from;
    cells = cell + 1;
    filledCells = from < to ? cells : filledCells;
    endsQuoted = quoted;
  }

  @Override
  protected Row buildRecord() {
    return this;
  }

  private static boolean isSpace(char c) {
    return c <= ' ' || (c >= '\u00A0' && (Character.isSpaceChar(c) || c == '\uFEFF'));
  }
}
