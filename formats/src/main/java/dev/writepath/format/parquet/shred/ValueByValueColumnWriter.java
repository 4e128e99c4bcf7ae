package dev.writepath.format.parquet.shred;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.format.parquet.page.ColumnChunkWriter;
import dev.writepath.format.parquet.page.LeafPath;
import dev.writepath.format.parquet.page.Shredder;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.schema.MessageType;

/** Hands a leaf to parquet-java's column writer, an entry at a time. */
public final class ValueByValueColumnWriter implements ColumnChunkWriter {
  private final LeafPath leaf;
  private final ColumnDescriptor column;
  private final Shredder shredder;
  private final ColumnWriteStore store;
  private final ValueEncoders.Encoder encoder;

  /**
   * A writer of {@code leaf}.
   *
   * @param alone a schema that has only that leaf
   */
  public ValueByValueColumnWriter(
      LeafPath leaf,
      MessageType alone,
      ParquetProperties properties,
      ValueEncoders encoders,
      ColumnChunkPageWriteStore pages,
      Shredder shredder) {
    this.leaf = leaf;
    this.shredder = shredder;
    column = alone.getColumns().get(0);
    store =
        properties.newColumnWriteStore(
            alone, own -> new NanAwarePageWriter(pages.getPageWriter(own)), pages);
    encoder = encoders.of(leaf.type(), column.getPrimitiveType());
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) {
    shredder.shred(leaf, batch, from, to);
    ColumnWriter writer = store.getColumnWriter(column);
    ColumnVector vector = leaf.vectorIn(batch);
    int next = leaf.start(batch, from);
    for (int entry = 0; entry < shredder.entries(); entry++) {
      int repetition = shredder.repetitions()[entry];
      int definition = shredder.definitions()[entry];
      if (definition == column.getMaxDefinitionLevel()) {
        while (vector.isNull(next)) {
          next++;
        }
        encoder.write(vector, next++, writer, repetition, definition);
      } else {
        writer.writeNull(repetition, definition);
      }
      if (entry + 1 == shredder.entries() || shredder.repetitions()[entry + 1] == 0) {
        store.endRecord();
      }
    }
  }

  @Override
  public void finish() {
    store.flush();
  }

  @Override
  public long encodedBytes() {
    return store.getBufferedSize();
  }

  @Override
  public long memoryBytes() {
    return store.getAllocatedSize();
  }
}
