package dev.writepath.format.parquet.shred;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.format.parquet.page.ColumnChunkWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.schema.MessageType;

/** Takes a top-level column apart into its leaves, which parquet-java encodes. */
public final class ShreddingColumnWriter implements ColumnChunkWriter {
  private final ColumnWriteStore store;
  private final Shredder shredder;

  /**
   * A writer of vectors of {@code source}.
   *
   * @param column a schema that has only this column
   */
  public ShreddingColumnWriter(
      DataType source,
      MessageType column,
      ParquetProperties properties,
      ValueEncoders encoders,
      ColumnChunkPageWriteStore pages) {
    store =
        properties.newColumnWriteStore(
            column, leaf -> new NanAwarePageWriter(pages.getPageWriter(leaf)), pages);
    shredder = new Builder(column.getColumns().iterator(), store, encoders).of(source, 1, 0);
  }

  @Override
  public void write(ColumnVector vector, int from, int to) {
    for (int row = from; row < to; row++) {
      shredder.write(vector, row, 0);
      store.endRecord();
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

  /** The standard and the legacy layout differ in their names, but not in their levels. */
  private record Builder(
      Iterator<ColumnDescriptor> leaves, ColumnWriteStore store, ValueEncoders encoders) {
    Shredder of(DataType type, int definedAt, int depth) {
      if (type instanceof StructType struct) {
        List<Shredder> fields = new ArrayList<>();
        for (Field field : struct.fields()) {
          fields.add(of(field.type(), definedAt + 1, depth));
        }
        return new Shredder.OfStruct(definedAt, fields);
      }
      if (type instanceof ArrayType array) {
        Shredder element = of(array.element(), definedAt + 2, depth + 1);
        return new Shredder.OfRepeated(definedAt, depth + 1, element);
      }
      if (type instanceof MapType map) {
        Shredder key = of(map.key(), definedAt + 1, depth + 1);
        Shredder value = of(map.value(), definedAt + 2, depth + 1);
        Shredder entry = new Shredder.OfStruct(definedAt + 1, List.of(key, value));
        return new Shredder.OfRepeated(definedAt, depth + 1, entry);
      }
      ColumnDescriptor leaf = leaves.next();
      return new Shredder.Scalar(
          definedAt, store.getColumnWriter(leaf), encoders.of(type, leaf.getPrimitiveType()));
    }
  }
}
