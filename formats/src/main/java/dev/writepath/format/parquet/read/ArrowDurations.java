package dev.writepath.format.parquet.read;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Arrow stores a duration as a plain integer, and its unit only in the footer's Arrow schema. */
final class ArrowDurations {
  private static final String KEY = "ARROW:schema";

  /** In the order of Arrow's {@code TimeUnit}. */
  private static final List<TimeUnit> UNITS =
      List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);

  /** Far deeper than any real schema. The offsets of a damaged one can form a circle. */
  private static final int MAX_DEPTH = 1000;

  private ArrowDurations() {}

  /** The leaf columns that hold durations, each with its unit. */
  static Map<ColumnDescriptor, TimeUnit> of(FileMetaData footer) {
    String encoded = footer.getKeyValueMetaData().get(KEY);
    List<ColumnDescriptor> columns = footer.getSchema().getColumns();
    if (encoded == null || columns.stream().noneMatch(ArrowDurations::isLong)) {
      return Map.of();
    }
    // A tool that drops or adds columns may keep the key, so top-level ones are paired by name.
    Map<String, List<ColumnDescriptor>> byName =
        columns.stream().collect(Collectors.groupingBy(column -> column.getPath()[0]));
    Map<ColumnDescriptor, TimeUnit> durations = new HashMap<>();
    try {
      Schema schema = parse(encoded);
      for (int i = 0; i < schema.fieldsLength(); i++) {
        Field field = schema.fields(i);
        List<Field> leaves = new ArrayList<>();
        addLeaves(field, 0, leaves);
        List<ColumnDescriptor> stored = byName.getOrDefault(field.name(), List.of());
        if (stored.size() == leaves.size()) {
          addDurations(leaves, stored, durations);
        }
      }
    } catch (RuntimeException e) {
      throw new ParquetDecodingException("its %s cannot be decoded".formatted(KEY), e);
    }
    return durations;
  }

  /** An IPC message follows its length, and since Arrow 0.15 a marker of -1 before that. */
  private static Schema parse(String encoded) {
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(encoded)).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position(bytes.getInt(0) == -1 ? 2 * Integer.BYTES : Integer.BYTES);
    return (Schema) Message.getRootAsMessage(bytes).header(new Schema());
  }

  private static void addLeaves(Field field, int depth, List<Field> leaves) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("A field contains itself.");
    }
    if (field.childrenLength() == 0) {
      leaves.add(field);
    }
    for (int i = 0; i < field.childrenLength(); i++) {
      addLeaves(field.children(i), depth + 1, leaves);
    }
  }

  private static void addDurations(
      List<Field> leaves,
      List<ColumnDescriptor> stored,
      Map<ColumnDescriptor, TimeUnit> durations) {
    for (int i = 0; i < leaves.size(); i++) {
      if (leaves.get(i).typeType() == Type.Duration && isLong(stored.get(i))) {
        Duration type = (Duration) leaves.get(i).type(new Duration());
        durations.put(stored.get(i), UNITS.get(type.unit()));
      }
    }
  }

  private static boolean isLong(ColumnDescriptor column) {
    return column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT64
        && column.getPrimitiveType().getLogicalTypeAnnotation() == null;
  }
}
