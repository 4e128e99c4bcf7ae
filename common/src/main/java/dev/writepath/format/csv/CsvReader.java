package dev.writepath.format.csv;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.lines.InputFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that start within one split. Fails at the first that is malformed. */
final class CsvReader implements BatchReader {
  private final InputFile file;
  private final CsvTokenizer tokenizer;
  private final CsvErrors errors;
  private final ColumnBatch batch;

  /** One for each field of a record, in the file's order. */
  private final List<ColumnConverter> converters;

  /** For each row of the batch, its first field among the tokenizer's records. */
  private int[] rows = {};

  /**
   * @param knownStart where a record starts: before the split, or else the first from it on
   */
  CsvReader(InputFile file, long knownStart, StructType schema, CsvOptions options)
      throws IOException {
    this.file = file;
    CsvLayout layout = CsvLayout.read(file, schema, options);
    long known = Math.max(knownStart, layout.dataStart());
    long start = new RecordFinder(file, options.dialect()).find(known, file.splitStart());
    tokenizer = CsvTokenizer.at(file, start, file.splitEnd(), options.dialect());
    errors = new CsvErrors(file, options, layout);
    batch = new ColumnBatch(schema);
    converters =
        layout.columns().stream()
            .map(column -> new ColumnConverter(batch.column(column), options))
            .toList();
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    batch.clear();
    while (batch.size() == 0) {
      if (!tokenizer.next(file.splitEnd(), ColumnBatch.TARGET_ROWS)) {
        return null;
      }
      convert(tokenizer.records());
    }
    return batch;
  }

  @Override
  public long bytesRead() {
    return file.bytesRead(tokenizer.position());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void convert(CsvRecords records) throws IOException {
    if (rows.length < records.size()) {
      rows = new int[Math.min(2 * records.size(), ColumnBatch.TARGET_ROWS)];
    }
    int count = 0;
    int record = 0;
    for (; record < records.size(); record++) {
      if (records.width(record) == converters.size() && records.defect(record) == null) {
        rows[count++] = records.firstField(record);
      } else if (!records.isBlank(record)) {
        break;
      }
    }
    // A value that does not fit, in a row before the irregular one, is the first error.
    convertRows(records, count);
    if (record < records.size()) {
      throw errors.irregular(records, record);
    }
    batch.setSize(count);
  }

  private void convertRows(CsvRecords records, int count) throws IOException {
    int goodRows = count;
    int badPosition = 0;
    for (int position = 0; position < converters.size(); position++) {
      int converted = converters.get(position).convert(records, rows, goodRows, position);
      if (converted < goodRows) {
        goodRows = converted;
        badPosition = position;
      }
    }
    if (goodRows < count) {
      int record = goodRows;
      while (records.firstField(record) != rows[goodRows]) {
        record++;
      }
      throw errors.misfit(records, record, badPosition);
    }
  }
}
