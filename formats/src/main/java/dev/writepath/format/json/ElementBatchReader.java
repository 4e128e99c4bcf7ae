package dev.writepath.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.MalformedRow;
import dev.writepath.format.value.Utf8;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers the objects that an {@link ElementScanner} finds into batches. */
final class ElementBatchReader implements BatchReader {
  private final InputFile file;
  private final ElementScanner elements;
  private final Optional<BadRow.Sink> badRows;
  private final ColumnBatch batch;
  private final JsonRowReader rows;

  /**
   * @param rows appends to {@code batch}
   */
  ElementBatchReader(
      InputFile file,
      JsonInputOptions options,
      Optional<BadRow.Sink> badRows,
      ColumnBatch batch,
      JsonRowReader rows)
      throws IOException {
    this.file = file;
    this.badRows = badRows;
    this.batch = batch;
    this.rows = rows;
    elements = new ElementScanner(file, options);
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    batch.clear();
    while (batch.size() < ColumnBatch.TARGET_ROWS
        && batch.bytesUsed() < ColumnBatch.TARGET_BYTES
        && elements.next()) {
      byte[] bytes = elements.bytes();
      JsonRowReader.Fault fault =
          Utf8.isValid(bytes, elements.start(), elements.end())
              ? rows.append(bytes, elements.start(), elements.end())
              : notUtf8();
      if (fault != null) {
        setAside(fault);
      }
    }
    return batch.size() == 0 ? null : batch;
  }

  @Override
  public long bytesRead() {
    return elements.bytesRead();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void setAside(JsonRowReader.Fault fault) throws IOException {
    MalformedRow malformed =
        new MalformedRow(
            file.path(), elements.place(fault.index()), fault.column(), fault.problem());
    byte[] text = Arrays.copyOfRange(elements.bytes(), elements.start(), elements.end());
    badRows.orElseThrow(malformed::toException).accept(malformed.toBadRow(elements.line(), text));
  }

  private JsonRowReader.Fault notUtf8() {
    byte[] bytes = elements.bytes();
    ByteBuffer text = ByteBuffer.wrap(bytes, elements.start(), elements.end() - elements.start());
    CharsetDecoder decoder = UTF_8.newDecoder();
    CharBuffer discarded = CharBuffer.allocate(InputFile.bufferSize(0));
    while (decoder.decode(text, discarded, true).isOverflow()) {
      discarded.clear();
    }
    return new JsonRowReader.Fault(
        text.position(),
        rows.columnAt(bytes, elements.start(), text.position()),
        Excerpt.of(bytes, elements.start(), elements.end()) + " " + file.encoding().complaint());
  }
}
