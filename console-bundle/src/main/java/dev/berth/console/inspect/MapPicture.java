package dev.berth.console.inspect;

import dev.berth.DeviceInfo;
import dev.berth.PoolSnapshot.Piece;
import dev.berth.PoolSnapshot.Segment;
import dev.berth.Sizes;
import dev.berth.console.output.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Draws segments as rows of characters, one after another and all to one scale. */
final class MapPicture {
  private static final int ROWS = 8;
  private static final char FREE = '.';
  private static final char LIVE = '#';
  private static final char PINNED = 'P';
  private static final char PARTLY = '+';
  private static final char CACHED = 'c';
  private static final char PENDING = '~';
  private static final char BOUNDARY = '|';

  private MapPicture() {}

  static String draw(List<Segment> segments, int width) {
    if (segments.isEmpty()) {
      return "It holds no memory.";
    }
    long total = segments.stream().mapToLong(Segment::size).sum();
    long fitting = Math.ceilDiv(total, (long) ROWS * width);
    long cellBytes = fitting <= 1 ? 1 : Long.highestOneBit(fitting - 1) << 1;

    Map<String, StringJoiner> generations = new LinkedHashMap<>();
    for (Segment segment : segments) {
      DeviceInfo device = segment.device();
      generations
          .computeIfAbsent(
              device.name() + ", generation " + device.generation(),
              _ -> new StringJoiner(String.valueOf(BOUNDARY)))
          .add(cells(segment, cellBytes));
    }
    StringJoiner lines = new StringJoiner("\n");
    generations.forEach(
        (title, joined) -> {
          lines.add(Table.printable(title));
          String cells = joined.toString();
          for (int from = 0; from < cells.length(); from += width) {
            lines.add("  " + cells.substring(from, Math.min(from + width, cells.length())));
          }
        });
    lines.add(
        "%c live  %c pinned  %c partly live  %c cached  %c pending  %c free  %c next segment; a character is %s"
            .formatted(
                LIVE, PINNED, PARTLY, CACHED, PENDING, FREE, BOUNDARY, Sizes.format(cellBytes)));
    return lines.toString();
  }

  private static String cells(Segment segment, long cellBytes) {
    char[] cells = new char[(int) Math.ceilDiv(segment.size(), cellBytes)];
    for (Piece piece : segment.pieces()) {
      char symbol = symbol(piece);
      long end = Math.ceilDiv(piece.offset() + piece.size(), cellBytes);
      for (int cell = (int) (piece.offset() / cellBytes); cell < end; cell++) {
        cells[cell] = cells[cell] == 0 ? symbol : mix(cells[cell], symbol);
      }
    }
    return new String(cells);
  }

  private static char symbol(Piece piece) {
    return switch (piece.use()) {
      case LIVE -> piece.buffer().filter(buffer -> buffer.pins() > 0).isPresent() ? PINNED : LIVE;
      case CACHED -> CACHED;
      case PENDING -> PENDING;
      case FREE -> FREE;
    };
  }

  /** However small, whatever splits a gap shows, and a pin above all. */
  private static char mix(char one, char other) {
    if (one == other) {
      return one;
    }
    if (one == PINNED || other == PINNED) {
      return PINNED;
    }
    if (one == LIVE || one == PARTLY || other == LIVE) {
      return PARTLY;
    }
    return one == PENDING || other == PENDING ? PENDING : CACHED;
  }
}
