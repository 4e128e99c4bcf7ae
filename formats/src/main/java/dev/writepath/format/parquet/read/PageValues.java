package dev.writepath.format.parquet.read;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import java.nio.ByteBuffer;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The values of one page, none of them null, as the file stores them.
 *
 * <p>Booleans, integers and the bits of floats go to a {@link FixedVector}. The other physical
 * types go to a {@link BytesVector}.
 */
interface PageValues {
  /** Appends the next {@code count} values. */
  void appendTo(ColumnVector vector, int count);

  /** An empty vector for values of that physical type. */
  static ColumnVector newVector(PrimitiveType type) {
    return ColumnVector.of(
        switch (type.getPrimitiveTypeName()) {
          case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> ScalarType.LONG;
          case INT96, FIXED_LEN_BYTE_ARRAY, BINARY -> ScalarType.BINARY;
        });
  }

  /** Ids of the entries of a column chunk's dictionary. */
  final class OfDictionary implements PageValues {
    private final ColumnVector entries;
    private final RunLengthDecoder runs;
    private int[] ids = {};

    OfDictionary(ColumnVector entries, ByteBuffer page) {
      this.entries = entries;
      // A page of nulls may lack even the width of its ids.
      int width = page.hasRemaining() ? page.get() : 1;
      runs = new RunLengthDecoder(page, width);
    }

    @Override
    public void appendTo(ColumnVector vector, int count) {
      if (ids.length != count) {
        ids = new int[count];
      }
      runs.read(ids, 0, count);
      int last = entries.size() - 1;
      int outside = 0;
      for (int id : ids) {
        outside |= id | (last - id);
      }
      if (outside < 0) {
        throw new ParquetDecodingException("a page names an entry that its dictionary lacks");
      }
      vector.appendRows(entries, ids);
    }
  }

  /** The delta and byte stream split encodings, and runs of booleans, which parquet-java reads. */
  record OfReader(ValuesReader reader, PrimitiveTypeName type) implements PageValues {
    @Override
    public void appendTo(ColumnVector vector, int count) {
      for (int i = 0; i < count; i++) {
        switch (type) {
          case BOOLEAN -> ((FixedVector) vector).appendBoolean(reader.readBoolean());
          case INT32 -> ((FixedVector) vector).appendLong(reader.readInteger());
          case INT64 -> ((FixedVector) vector).appendLong(reader.readLong());
          case FLOAT -> ((FixedVector) vector).appendFloat(reader.readFloat());
          case DOUBLE -> ((FixedVector) vector).appendDouble(reader.readDouble());
          default -> ((BytesVector) vector).append(reader.readBytes().getBytesUnsafe());
        }
      }
    }
  }
}
