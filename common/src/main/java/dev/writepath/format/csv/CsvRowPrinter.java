package dev.writepath.format.csv;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.print.RowPrinter;
import dev.writepath.format.value.PrintFormats;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValuePrinter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Prints rows as CSV records. */
final class CsvRowPrinter implements RowPrinter {
  private final CsvWriteOptions options;
  private final TextBuffer out;
  private final CsvFieldPrinter fields;
  private final ValuePrinter[] columns;
  private final TextBuffer cell = new TextBuffer();

  private CsvRowPrinter(
      StructType schema, CsvWriteOptions options, PrintFormats formats, TextBuffer out) {
    this.options = options;
    this.out = out;
    fields = new CsvFieldPrinter(options, /* mayTrim= */ true, out);
    columns =
        schema.fields().stream()
            .map(field -> printer(field.type(), options, formats))
            .toArray(ValuePrinter[]::new);
  }

  /** Prints the header, if there is to be one. */
  static CsvRowPrinter start(
      StructType schema, CsvWriteOptions options, PrintFormats formats, TextBuffer out) {
    CsvRowPrinter printer = new CsvRowPrinter(schema, options, formats, out);
    if (options.header) {
      printer.printHeader(schema.names().stream().map(CsvRowPrinter::unquote).toList());
    }
    return printer;
  }

  @Override
  public void print(ColumnBatch batch, int row) {
    int begin = out.size();
    for (int i = 0; i < columns.length; i++) {
      separate(i);
      ColumnVector vector = batch.column(i);
      if (vector.isNull(row)) {
        fields.printNull(i == 0);
      } else {
        cell.truncate(0);
        columns[i].print(vector, row, cell);
        fields.print(cell.bytes(), cell.size(), i == 0);
      }
    }
    endRecord(begin);
  }

  private void printHeader(List<String> names) {
    Map<String, Set<String>> spellings = new HashMap<>();
    names.forEach(name -> spellings.computeIfAbsent(fold(name), key -> new HashSet<>()).add(name));
    int begin = out.size();
    for (int i = 0; i < names.size(); i++) {
      // Names that differ only in their blanks keep them, so as to stay apart.
      boolean mayTrim = spellings.getOrDefault(fold(names.get(i)), Set.of()).size() == 1;
      cell.truncate(0);
      cell.writeText(names.get(i));
      if (options.escapeFormulas) {
        Formulas.escape(cell, mayTrim && options.trimsLeading);
      }
      separate(i);
      CsvFieldPrinter printer = mayTrim ? fields : new CsvFieldPrinter(options, mayTrim, out);
      printer.print(cell.bytes(), cell.size(), i == 0);
    }
    endRecord(begin);
  }

  private void separate(int column) {
    if (column > 0) {
      out.write(options.delimiter);
    }
  }

  /** As in Spark, a record with no text at all, such as a single null, leaves no line. */
  private void endRecord(int begin) {
    if (out.size() > begin) {
      out.write(options.lineSeparator);
    }
  }

  /** Spark's CSV library takes single quotes around a name for markup, and drops its two ends. */
  private static String unquote(String name) {
    String trimmed = name.trim();
    boolean quoted = trimmed.length() > 2 && trimmed.startsWith("'") && trimmed.endsWith("'");
    return quoted ? name.substring(1, name.length() - 1) : name;
  }

  private static String fold(String name) {
    return name.trim().toLowerCase(Locale.ROOT);
  }

  private static ValuePrinter printer(
      DataType type, CsvWriteOptions options, PrintFormats formats) {
    ValuePrinter printer = type == ScalarType.BINARY ? options.binaryStyle : formats.printer(type);
    if (!options.escapeFormulas || (type != ScalarType.STRING && type != ScalarType.BINARY)) {
      return printer;
    }
    return (vector, row, cell) -> {
      printer.print(vector, row, cell);
      Formulas.escape(cell, options.trimsLeading);
    };
  }
}
