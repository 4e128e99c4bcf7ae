package dev.writepath.format.lines;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FormatContext;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows that take a line each into batches. A malformed one is set aside, or fails the read.
 */
public final class LineBatchReader implements BatchReader {
  /** What a format makes of a line. */
  public interface RowReader {
    /**
     * Appends the row on the current line, if it has one, and sets the batch's size.
     *
     * @return null, or why the line is no row; the batch is then as it was
     */
    @Nullable MalformedRow append(LineReader line) throws IOException;
  }

  /** Measuring a batch costs as much as a short row, so it waits for this much text. */
  private static final int MEASURE_AFTER_BYTES = 8 << 10;

  /** Even an empty row fills every column, so each line counts for this much more. */
  private static final int LINE_WEIGHT = 256;

  private final InputFile file;
  private final LineReader lines;
  private final ColumnBatch batch;
  private final RowReader rows;
  private final Optional<BadRow.Sink> badRows;
  private long unmeasured;

  /**
   * @param rows appends to {@code batch}
   */
  public LineBatchReader(
      InputFile file, LineEnd lineEnd, FormatContext context, ColumnBatch batch, RowReader rows)
      throws IOException {
    this.file = file;
    this.batch = batch;
    this.rows = rows;
    badRows = context.badRows();
    lines = new LineReader(file, lineEnd, context.options().get(InputOptions.MAX_RECORD_SIZE));
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    batch.clear();
    while (!isFull() && lines.next()) {
      // The buffer holds only part of such a line, so it cannot be saved as a bad row.
      if (lines.isTooLong()) {
        throw lines.tooLong().toException();
      }
      unmeasured += LINE_WEIGHT + lines.end() - lines.start();
      MalformedRow malformed = rows.append(lines);
      if (malformed != null) {
        badRows.orElseThrow(malformed::toException).accept(lines.badRow(malformed));
      }
    }
    return batch.size() == 0 ? null : batch;
  }

  @Override
  public long bytesRead() {
    return lines.bytesRead();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private boolean isFull() {
    if (batch.size() >= ColumnBatch.TARGET_ROWS || unmeasured < MEASURE_AFTER_BYTES) {
      return batch.size() >= ColumnBatch.TARGET_ROWS;
    }
    unmeasured = 0;
    return batch.bytesUsed() >= ColumnBatch.TARGET_BYTES;
  }
}
