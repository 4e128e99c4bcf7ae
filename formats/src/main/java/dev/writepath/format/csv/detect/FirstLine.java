package dev.writepath.format.csv.detect;

import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.csv.detect.CsvSample.Row;
import dev.writepath.format.csv.dialect.ColumnNames;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What the first row of a table is, going by the rows below it. */
enum FirstLine {
  /** It has words above numbers, dates or booleans, and nothing that is like the values below. */
  HEADER,
  /** It is typed like the rows below. */
  DATA,
  /** It is typed like the rows below in some columns, and not in others. */
  AMBIGUOUS,

  /** Nothing tells, as where all is words. */
  DOUBTFUL;

  private static final double TYPED_SHARE = 0.9;

  /** Judges the first of {@code rows}. */
  static FirstLine of(List<Row> rows) {
    Row first = rows.get(0);
    List<Row> below = rows.stream().skip(1).filter(row -> row.width() == first.width()).toList();
    boolean hasName = false;
    boolean hasValue = false;
    for (int position = 0; position < first.width(); position++) {
      String cell = first.cells().get(position);
      CellKind kind = CellKind.of(cell);
      List<String> values = values(below, position);
      if (values.isEmpty()) {
        hasValue |= kind.isTyped() && !CellKind.isYear(cell);
      } else if (kind != CellKind.ABSENT) {
        CellKind usual = usualKind(values);
        hasName |= usual.isTyped() && kind != usual;
        hasValue |= isLike(cell, kind, values);
      }
    }
    if (hasName == hasValue) {
      return hasName ? AMBIGUOUS : DOUBTFUL;
    }
    return hasValue ? DATA : hasDistinctNames(first) ? HEADER : DOUBTFUL;
  }

  /** Whether a row holds nothing but names of the schema's columns. */
  static boolean names(Row row, StructType schema) {
    return !row.hasDefect() && !ColumnNames.match(row.cells(), schema).contains(-1);
  }

  /**
   * Whether a row is the header of a declared schema. That takes more than one misfit, which could
   * be damage in the first row of data.
   */
  static boolean isHeaderOf(Row row, StructType schema) {
    if (row.width() != schema.size()) {
      return row.width() > 1 && names(row, schema);
    }
    long named =
        ColumnNames.match(row.cells(), schema).stream().filter(column -> column >= 0).count();
    List<CellKind> inTypedColumns =
        IntStream.range(0, schema.size())
            .filter(position -> !isTextual(schema.field(position).type()))
            .mapToObj(position -> CellKind.of(row.cells().get(position)))
            .toList();
    boolean hasOnlyWords =
        !inTypedColumns.isEmpty()
            && inTypedColumns.stream().allMatch(CellKind.TEXT::equals)
            && row.cells().stream().noneMatch(cell -> CellKind.of(cell).isTyped())
            && hasDistinctNames(row);
    return named == schema.size()
        || (hasOnlyWords && named + inTypedColumns.size() > 1)
        || (2 * named > schema.size() && inTypedColumns.stream().noneMatch(CellKind::isTyped));
  }

  static boolean hasDistinctNames(Row row) {
    long names = row.cells().stream().filter(cell -> !cell.isBlank()).distinct().count();
    return 2 * names > row.width();
  }

  private static boolean isTextual(DataType type) {
    return type == ScalarType.STRING || type == ScalarType.BINARY;
  }

  private static List<String> values(List<Row> rows, int position) {
    return rows.stream()
        .map(row -> row.cells().get(position))
        .filter(cell -> !CellKind.isAbsent(cell))
        .toList();
  }

  private static CellKind usualKind(List<String> values) {
    int[] counts = new int[CellKind.values().length];
    values.forEach(value -> counts[CellKind.of(value).ordinal()]++);
    return Arrays.stream(CellKind.values())
        .filter(kind -> counts[kind.ordinal()] > TYPED_SHARE * values.size())
        .findFirst()
        .orElse(CellKind.TEXT);
  }

  /** A year often names a column of other numbers. */
  private static boolean isLike(String cell, CellKind kind, List<String> values) {
    if (!kind.isTyped()) {
      return false;
    }
    // Half is enough, so that a row of totals in a short file does not make a header of a row.
    List<String> ofKind = values.stream().filter(value -> CellKind.of(value) == kind).toList();
    return 2 * ofKind.size() >= values.size()
        && (!CellKind.isYear(cell)
            || (ofKind.stream().allMatch(value -> value.strip().length() == 4)
                && ofKind.stream().anyMatch(CellKind::isYear)));
  }
}
