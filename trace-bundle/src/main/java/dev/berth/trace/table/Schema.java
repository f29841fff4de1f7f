package dev.berth.trace.table;

import java.util.List;

/**
 * A kind of table, recognised by its header.
 *
 * @param name how a message calls it, such as "an allocation log"
 * @param mostRows the limit on its data rows
 * @param rowsAre what its rows are, in the plural
 */
public record Schema(String name, List<Column> columns, long mostRows, String rowsAre) {
  /** Returns the required columns that none of the header's keys names. */
  List<Column> missingFrom(List<String> keys) {
    return columns.stream()
        .filter(column -> column.required() && keys.stream().noneMatch(column::isNamedBy))
        .toList();
  }

  /** Returns the usual names of the required columns. */
  List<String> requiredNames() {
    return columns.stream().filter(Column::required).map(c -> c.names().getFirst()).toList();
  }
}
