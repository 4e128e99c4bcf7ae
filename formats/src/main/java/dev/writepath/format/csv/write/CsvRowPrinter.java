package dev.writepath.format.csv.write;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.print.RowPrinter;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.Utf8;
import dev.writepath.format.value.ValueLoss;
import dev.writepath.format.value.ValuePrinter;
import dev.writepath.format.value.print.BinaryStyle;
import dev.writepath.format.value.print.PrintFormats;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Prints rows as CSV records. */
final class CsvRowPrinter implements RowPrinter {
  /** All that a number or a boolean can be spelt with. */
  private static final String NUMBER_CHARACTERS =
      "0123456789+-.E" + "NaN" + "Infinity" + "true" + "false";

  private final CsvWriteOptions options;
  private final TextBuffer out;
  private final CsvFieldPrinter fields;
  private final ValuePrinter[] columns;

  /** By column: whether none of its values needs a look. */
  private final boolean[] isAlwaysBare;

  private final TextBuffer cell = new TextBuffer();

  private CsvRowPrinter(
      StructType schema, CsvWriteOptions options, PrintFormats formats, TextBuffer out) {
    this.options = options;
    this.out = out;
    fields = new CsvFieldPrinter(options, schema.size(), /* mayTrim= */ true, out);
    columns =
        schema.fields().stream()
            .map(field -> printer(field.type(), options, formats))
            .toArray(ValuePrinter[]::new);
    isAlwaysBare = new boolean[columns.length];
    for (int i = 0; i < columns.length; i++) {
      isAlwaysBare[i] = isNumber(schema.field(i).type()) && fields.leavesBare(NUMBER_CHARACTERS);
    }
  }

  /** Prints the header, if there is to be one. */
  static CsvRowPrinter start(
      StructType schema, CsvWriteOptions options, PrintFormats formats, TextBuffer out) {
    CsvRowPrinter printer = new CsvRowPrinter(schema, options, formats, out);
    if (options.header) {
      try {
        printer.printHeader(
            schema.names().stream().map(name -> options.lossless ? name : unquote(name)).toList());
      } catch (ValueLoss loss) {
        throw loss.in("the header");
      }
    }
    return printer;
  }

  @Override
  public void print(ColumnBatch batch, int row) {
    int begin = out.size();
    for (int i = 0; i < columns.length; i++) {
      separate(i);
      try {
        printField(batch.column(i), row, i);
      } catch (ValueLoss loss) {
        throw loss.in(batch.schema().field(i));
      }
    }
    endRecord(begin);
  }

  private void printField(ColumnVector vector, int row, int column) {
    if (vector.isNull(row)) {
      fields.printNull(column);
      return;
    }
    // Most values need neither quotes nor trimming, so each is first printed where it belongs.
    int begin = out.size();
    columns[column].print(vector, row, out);
    if (isAlwaysBare[column]) {
      fields.leaveStartOfFile();
    } else if (escapesFormulas(vector) || !fields.isBare(begin)) {
      cell.truncate(0);
      cell.write(out.bytes(), begin, out.size() - begin);
      out.truncate(begin);
      printCell(vector, column);
    }
  }

  private boolean escapesFormulas(ColumnVector vector) {
    return options.escapeFormulas
        && (vector.type() == ScalarType.STRING || vector.type() == ScalarType.BINARY);
  }

  private void printCell(ColumnVector vector, int column) {
    if (escapesFormulas(vector)) {
      Formulas.escape(cell, options.trimsLeading);
    }
    if (options.checksStandIns) {
      fields.requireUnlikeStandIns(cell.bytes(), cell.size());
    }
    fields.print(cell.bytes(), cell.size(), column);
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
      CsvFieldPrinter printer =
          mayTrim ? fields : new CsvFieldPrinter(options, names.size(), mayTrim, out);
      printer.print(cell.bytes(), cell.size(), i);
    }
    endRecord(begin);
  }

  private void separate(int column) {
    if (column > 0) {
      write(options.delimiter);
    }
  }

  /** In Spark, a record with no text at all, such as a single null, leaves no line. */
  private void endRecord(int begin) {
    if (options.lossless || out.size() > begin) {
      write(options.lineSeparator);
    }
  }

  /** Copying an array costs several times as much as storing a byte. */
  private void write(byte[] separator) {
    if (separator.length == 1) {
      out.write(separator[0]);
    } else {
      out.write(separator);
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

  private static ValuePrinter binaryPrinter(CsvWriteOptions options) {
    if (!options.lossless || options.binaryStyle != BinaryStyle.UTF8) {
      return options.binaryStyle;
    }
    return (vector, row, cell) -> {
      BytesVector bytes = (BytesVector) vector;
      if (!Utf8.isValid(bytes.data(), bytes.start(row), bytes.start(row + 1))) {
        throw new ValueLoss(
            "a value has bytes that are not UTF-8. Give --conf %s=HEX."
                .formatted(BinaryStyle.SETTING.key()));
      }
      options.binaryStyle.print(vector, row, cell);
    };
  }

  private static ValuePrinter printer(
      DataType type, CsvWriteOptions options, PrintFormats formats) {
    return type == ScalarType.BINARY ? binaryPrinter(options) : formats.printer(type);
  }

  private static boolean isNumber(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL -> true;
      default -> false;
    };
  }
}
