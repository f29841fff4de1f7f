package dev.berth.trace.format;

import dev.berth.trace.file.HeapBudget;
import java.util.ArrayList;
import java.util.List;

/** A table's cells, kept to be written back: one string a row rather than one a cell. */
final class Cells {
  private final int width;
  private final HeapBudget budget;

  /** Each cell follows a character that holds its length, which the limit on lines keeps small. */
  private final List<String> rows = new ArrayList<>();

  Cells(int width, HeapBudget budget) {
    this.width = width;
    this.budget = budget;
  }

  void add(String[] cells) {
    var row = new StringBuilder();
    for (String cell : cells) {
      row.append((char) cell.length()).append(cell);
    }
    budget.take(2L * row.length());
    rows.add(row.toString());
  }

  List<String> row(int index) {
    String row = rows.get(index);
    List<String> cells = new ArrayList<>(width + 1);
    for (int at = 0; at < row.length(); at += 1 + row.charAt(at)) {
      cells.add(row.substring(at + 1, at + 1 + row.charAt(at)));
    }
    return cells;
  }
}
