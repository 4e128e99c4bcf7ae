package dev.writepath.format.csv;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.csv.dialect.CsvOptions;
import dev.writepath.format.csv.scan.CsvRecords;
import dev.writepath.format.csv.scan.CsvTokenizer;
import dev.writepath.format.csv.scan.RecordFinder;
import dev.writepath.format.infer.FieldReader;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.MalformedRow;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that start within one split. A malformed one is set aside, or fails the read. */
final class CsvReader implements BatchReader, FieldReader {
  private static final int FITS = Integer.MAX_VALUE;

  private final InputFile file;
  private final CsvTokenizer tokenizer;
  private final CsvErrors errors;
  private final Optional<BadRow.Sink> badRows;
  private final boolean skipsEmptyRows;
  private final boolean isCommaSeparated;
  private final ColumnBatch batch;
  private final List<Integer> columns;
  private final int[] missingColumns;

  /** How many records to take at once, so that the nulls of missing columns stay in bounds too. */
  private final int maxRecords;

  /** One for each field of a record, in the file's order. */
  private final List<ColumnConverter> converters;

  /** For each row of the batch, its first field among the tokenizer's records. */
  private int[] rows = {};

  /** For each row of the batch, the position of its first value that does not fit its column. */
  private int[] misfits = {};

  /**
   * @param knownStart where a record starts: before the split, or else the first from it on
   */
  CsvReader(
      InputFile file,
      long knownStart,
      StructType schema,
      CsvOptions options,
      Optional<BadRow.Sink> badRows)
      throws IOException {
    this.file = file;
    this.badRows = badRows;
    CsvLayout layout = CsvLayout.read(file, schema, options);
    long known = Math.max(knownStart, layout.dataStart());
    long start = new RecordFinder(file, options.dialect()).find(known, file.splitStart());
    tokenizer = CsvTokenizer.at(file, start, file.splitEnd(), options.dialect());
    errors = new CsvErrors(file, options, layout);
    skipsEmptyRows = options.skipsEmptyRows();
    isCommaSeparated = Arrays.equals(options.dialect().delimiter, new byte[] {','});
    batch = new ColumnBatch(schema);
    columns = layout.columns();
    missingColumns = layout.missingColumns();
    int roomForNulls = ColumnBatch.TARGET_BYTES / (Long.BYTES * missingColumns.length + 1);
    maxRecords = Math.max(1, Math.min(ColumnBatch.TARGET_ROWS, roomForNulls));
    converters =
        columns.stream()
            .map(
                column ->
                    new ColumnConverter(
                        schema.field(column).name(),
                        batch.column(column),
                        options,
                        file.encoding()))
            .toList();
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    while (tokenizer.next(file.splitEnd(), maxRecords)) {
      ColumnBatch converted = convert(tokenizer.records());
      if (converted.size() > 0) {
        return converted;
      }
    }
    return null;
  }

  @Override
  public int showNext(Observer observer) throws IOException {
    int count = 0;
    while (count == 0 && tokenizer.next(file.splitEnd(), maxRecords)) {
      count = findGoodRows(tokenizer.records());
    }
    show(count, observer);
    return count;
  }

  @Override
  public void showLast(Observer observer) {
    show(batch.size(), observer);
  }

  @Override
  public long rowOffset(int column, int at) {
    CsvRecords records = tokenizer.records();
    int position = columns.indexOf(column);
    for (int record = 0; record < records.size(); record++) {
      int field = records.firstField(record) + position;
      if (position < records.width(record)
          && records.start(field) <= at
          && at < records.end(field)) {
        return records.offset(record);
      }
    }
    throw new IllegalArgumentException("No value of column %d lies at %d".formatted(column, at));
  }

  @Override
  public boolean isCommaSeparated() {
    return isCommaSeparated;
  }

  @Override
  public long bytesRead() {
    return file.bytesRead(tokenizer.position());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void show(int count, Observer observer) {
    for (int position = 0; count > 0 && position < converters.size(); position++) {
      if (observer.wants(columns.get(position))) {
        ColumnConverter converter = converters.get(position);
        int values = converter.locate(tokenizer.records(), rows, count, position);
        observer.observe(
            columns.get(position), tokenizer.records().bytes(), converter.bounds(), values);
      }
    }
  }

  private ColumnBatch convert(CsvRecords records) throws IOException {
    int count = findRegularRows(records);
    boolean allFit = convertColumns(records, count, converter -> true);
    for (int column : missingColumns) {
      for (int row = 0; row < count; row++) {
        batch.column(column).appendNull();
      }
    }
    batch.setSize(count);
    return allFit ? batch : withoutMisfits(count);
  }

  /** Leaves in {@link #rows} those that {@link #convert} would keep, and returns how many. */
  private int findGoodRows(CsvRecords records) throws IOException {
    int count = findRegularRows(records);
    boolean isText = records.isUtf8();
    if (convertColumns(records, count, converter -> !(isText && converter.takesAnyText()))) {
      return count;
    }
    int good = 0;
    for (int row = 0; row < count; row++) {
      if (misfits[row] == FITS) {
        rows[good++] = rows[row];
      }
    }
    return good;
  }

  /** Converts the chosen columns and rejects the bad rows. Returns whether all values fit. */
  private boolean convertColumns(CsvRecords records, int count, Predicate<ColumnConverter> chosen)
      throws IOException {
    Arrays.fill(misfits, 0, count, FITS);
    batch.clear();
    boolean allFit = true;
    for (int position = 0; position < converters.size(); position++) {
      ColumnConverter converter = converters.get(position);
      if (chosen.test(converter)) {
        allFit &= converter.convert(records, rows, count, position, misfits);
      }
    }
    if (count < records.size() || !allFit) {
      rejectBadRows(records, count);
    }
    return allFit;
  }

  /** Fills {@link #rows} with the records of the right shape, and returns how many there are. */
  private int findRegularRows(CsvRecords records) {
    if (rows.length < records.size()) {
      rows = new int[Math.min(2 * records.size(), ColumnBatch.TARGET_ROWS)];
      misfits = new int[rows.length];
    }
    int count = 0;
    for (int record = 0; record < records.size(); record++) {
      if (records.width(record) == converters.size()
          && records.defect(record) == null
          && !(skipsEmptyRows && records.isEmptyRow(record))) {
        rows[count++] = records.firstField(record);
      }
    }
    return count;
  }

  /** Goes in the file's order, so that the first bad row is the one that fails the job. */
  private void rejectBadRows(CsvRecords records, int count) throws IOException {
    int row = 0;
    for (int record = 0; record < records.size(); record++) {
      if (row < count && rows[row] == records.firstField(record)) {
        int position = misfits[row++];
        if (position != FITS) {
          reject(records, record, errors.misfit(records, record, position));
        }
      } else if (!records.isEmptyRow(record)) {
        reject(records, record, errors.irregular(records, record));
      }
    }
  }

  private void reject(CsvRecords records, int record, MalformedRow fault) throws IOException {
    if (badRows.isEmpty() || records.mayHideRows(record)) {
      throw fault.toException();
    }
    badRows.get().accept(fault.toBadRow(file.lineAt(records.offset(record)), records.raw(record)));
  }

  private ColumnBatch withoutMisfits(int count) {
    ColumnBatch good = new ColumnBatch(batch.schema());
    good.appendRows(batch, IntStream.range(0, count).filter(row -> misfits[row] == FITS).toArray());
    return good;
  }
}
