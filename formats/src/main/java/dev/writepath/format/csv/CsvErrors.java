package dev.writepath.format.csv;

import dev.writepath.data.DataType;
import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.csv.dialect.CsvOptions;
import dev.writepath.format.csv.scan.CsvRecords;
import dev.writepath.format.csv.scan.Defect;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.lines.LineCounter;
import dev.writepath.format.lines.MalformedRow;
import dev.writepath.format.value.Utf8;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import dev.writepath.job.WriteException;
import java.io.IOException;

/** Words the errors of one file: the place, the cause and the remedy. */
final class CsvErrors {
  private static final String CHECK_QUOTES =
      " A quote inside a quoted value must be doubled. If a backslash escapes it instead, give"
          + " --input-option 'escape=\\'; if quotes are plain text, give --input-option quote=.";

  private static final String CHECK_SHAPE =
      ", or correct --schema, --input-option sep or, for lines above the header, skipRows.";

  private final InputFile file;
  private final CsvOptions options;
  private final CsvLayout layout;

  CsvErrors(InputFile file, CsvOptions options, CsvLayout layout) {
    this.file = file;
    this.options = options;
    this.layout = layout;
  }

  /** For a record that has a defect or the wrong width. */
  MalformedRow irregular(CsvRecords records, int record) throws IOException {
    Defect defect = records.defect(record);
    byte[] raw = records.raw(record);
    if ((defect == null || !defect.endsInput()) && !Utf8.isValid(raw, 0, raw.length)) {
      // In Shift_JIS or GBK, half of a character may be the byte of a delimiter or an escape.
      return at(
          records, record, 0, Excerpt.of(raw, 0, raw.length) + " " + file.encoding().complaint());
    }
    if (defect == null) {
      return wrongWidth(records, record);
    }
    int position = defect == Defect.TOO_MANY_COLUMNS ? layout.width() : records.defectPosition();
    position = Math.min(position, records.width(record) - 1);
    String value = excerpt(records, record, position);
    CsvDialect dialect = options.dialect();
    String problem =
        switch (defect) {
          case TEXT_AFTER_QUOTE ->
              "text follows the closing quote in " + value + "." + CHECK_QUOTES;
          case UNCLOSED_QUOTE -> "the quote before " + value + " is never closed." + CHECK_QUOTES;
          case TOO_MANY_COLUMNS ->
              "the row has more than %d fields. Check its line end, or raise --input-option %s."
                  .formatted(dialect.maxColumns, CsvDialect.MAX_COLUMNS.key());
          case RECORD_TOO_LARGE ->
              ("the row passes the limit of %d bytes at %s. Look for an unclosed quote, or raise"
                      + " --input-option %s.")
                  .formatted(dialect.maxRecordSize, value, InputOptions.MAX_RECORD_SIZE.key());
        };
    return at(records, record, position, problem);
  }

  /** For a value that its column's type does not hold. */
  MalformedRow misfit(CsvRecords records, int record, int position) throws IOException {
    int field = records.firstField(record) + position;
    String value = excerpt(records, record, position);
    if (!Utf8.isValid(records.bytes(), records.start(field), records.end(field))) {
      return at(records, record, position, value + " " + file.encoding().complaint());
    }
    DataType type = layout.fieldAt(position).type();
    ValueFormats formats = options.formats().forColumn(layout.fieldAt(position).name());
    String problem =
        "%s does not fit %s, which takes %s. "
            .formatted(value, type.sql(), ValueParser.of(type, formats).expected());
    boolean mayBeHeader = records.offset(record) == layout.firstRecord();
    String remedy =
        mayBeHeader
            ? "If this line is a header, give --input-option header=true; if not, correct the value"
                + " or the column's type in --schema."
            : "Correct the value or the column's type in --schema, or give --input-option nullValue"
                + " if it stands for null.";
    return at(records, record, position, problem + remedy);
  }

  /**
   * @throws WriteException if a name in the header is not valid in the file's encoding
   */
  void requireValidNames(CsvRecords header) throws IOException {
    for (int field = 0; field < header.width(0); field++) {
      if (!Utf8.isValid(header.bytes(), header.start(field), header.end(field))) {
        throw misfit(header, 0, field).toException();
      }
    }
  }

  /** For a header that can be matched to the schema neither by name nor by position. */
  MalformedRow misplacedName(CsvRecords header, int misplaced, int unknown) throws IOException {
    String problem =
        ("the header has %s here, which the schema has elsewhere, and it has %s, which matches no"
                + " column. Give --schema the header's names, or put its columns in the file's order.")
            .formatted(excerpt(header, 0, misplaced), excerpt(header, 0, unknown));
    return at(header, 0, misplaced, problem);
  }

  private MalformedRow wrongWidth(CsvRecords records, int record) throws IOException {
    int width = records.width(record);
    String counts =
        "the row has %d field%s where %d %s expected"
            .formatted(
                width, width == 1 ? "" : "s", layout.width(), layout.width() == 1 ? "is" : "are");
    if (width > layout.width()) {
      String problem =
          "%s; the first extra one is %s. Quote values that hold the delimiter%s"
              .formatted(counts, excerpt(records, record, layout.width()), CHECK_SHAPE);
      return at(records, record, layout.width(), problem);
    }
    String problem =
        "%s; it ends with %s. Complete the row%s"
            .formatted(counts, excerpt(records, record, width - 1), CHECK_SHAPE);
    return at(records, record, width, problem);
  }

  private MalformedRow at(CsvRecords records, int record, int position, String problem)
      throws IOException {
    String column =
        position < layout.width()
            ? "column " + layout.fieldAt(position).quotedName()
            : "after column " + layout.fieldAt(layout.width() - 1).quotedName();
    return new MalformedRow(file.path(), line(records, record, position), column, problem);
  }

  private String line(CsvRecords records, int record, int position) throws IOException {
    long breaks = 0;
    for (int before = 0; before < position; before++) {
      int field = records.firstField(record) + before;
      LineCounter lines = new LineCounter();
      lines.add(records.bytes(), records.start(field), records.end(field));
      breaks += lines.breaks();
    }
    boolean hasOwnSeparator = options.dialect().lineSeparator.length > 0;
    return MalformedRow.place(file, records.offset(record), breaks, hasOwnSeparator);
  }

  private static String excerpt(CsvRecords records, int record, int position) {
    int field = records.firstField(record) + position;
    return Excerpt.of(records.bytes(), records.start(field), records.end(field));
  }
}
