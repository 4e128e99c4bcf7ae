package dev.writepath.format.csv;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.csv.dialect.ColumnNames;
import dev.writepath.format.csv.dialect.CsvOptions;
import dev.writepath.format.csv.dialect.Preamble;
import dev.writepath.format.csv.scan.CsvRecords;
import dev.writepath.format.csv.scan.CsvTokenizer;
import dev.writepath.format.lines.InputFile;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where one file keeps the schema's columns. It may lack some.
 *
 * @param columns for each field of a record in turn, the index of its column in the schema
 * @param firstRecord the offset of the file's first record, whether header or row
 * @param dataStart an offset where a line starts, with the header before it and every row after
 */
record CsvLayout(StructType schema, List<Integer> columns, long firstRecord, long dataStart) {
  /**
   * Looks at the first record of a file's table.
   *
   * @throws WriteException if it is said to be a header and cannot be that of this schema
   */
  static CsvLayout read(InputFile file, StructType schema, CsvOptions options) throws IOException {
    int width = options.width() == 0 ? schema.size() : Math.min(options.width(), schema.size());
    List<Integer> inOrder = IntStream.range(0, width).boxed().toList();
    long start = Preamble.end(file, options.skipRows());
    CsvTokenizer tokenizer = CsvTokenizer.at(file, start, start, options.dialect());
    CsvRecords records = tokenizer.records();
    do {
      if (!tokenizer.next(file.length(), 1)) {
        return new CsvLayout(schema, inOrder, start, start);
      }
    } while (records.isEmptyRow(0));

    CsvLayout headless = new CsvLayout(schema, inOrder, records.offset(0), start);
    if (!options.header()) {
      return headless;
    }
    CsvErrors errors = new CsvErrors(file, options, headless);
    List<Integer> named = ColumnNames.match(records.texts(0), schema);
    if (records.defect(0) != null || (named.contains(-1) && named.size() != width)) {
      throw errors.irregular(records, 0).toException();
    }
    errors.requireValidNames(records);
    if (!named.contains(-1)) {
      return new CsvLayout(schema, named, records.offset(0), tokenizer.position());
    }
    for (int position = 0; position < named.size(); position++) {
      if (named.get(position) >= 0 && named.get(position) != position) {
        throw errors.misplacedName(records, position, named.indexOf(-1)).toException();
      }
    }
    return new CsvLayout(schema, inOrder, records.offset(0), tokenizer.position());
  }

  int width() {
    return columns.size();
  }

  /** The column that a record's field at {@code position} belongs to. */
  Field fieldAt(int position) {
    return schema.field(columns.get(position));
  }

  /** The indexes of the schema's columns that the file lacks. */
  int[] missingColumns() {
    Set<Integer> present = Set.copyOf(columns);
    return IntStream.range(0, schema.size()).filter(column -> !present.contains(column)).toArray();
  }
}
