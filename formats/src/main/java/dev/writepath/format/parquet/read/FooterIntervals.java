package dev.writepath.format.parquet.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.writepath.data.IntervalType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.FileMetaData;

/** Spark stores intervals as plain integers, and tells them apart only in its footer's schema. */
final class FooterIntervals {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Set<String> TYPE_KEYS =
      Set.of("type", "elementType", "keyType", "valueType", "sqlType");
  private static final Set<String> CONTAINERS = Set.of("struct", "array", "map", "udt");

  private FooterIntervals() {}

  /** The leaf columns that hold intervals. Both schemas list their leaves in the same order. */
  static Map<ColumnDescriptor, IntervalType> of(FileMetaData footer) throws IOException {
    String schema = footer.getKeyValueMetaData().get("org.apache.spark.sql.parquet.row.metadata");
    if (schema == null || !schema.contains("\"interval ")) {
      return Map.of();
    }
    List<String> types = leafTypes(schema);
    List<ColumnDescriptor> columns = footer.getSchema().getColumns();
    Map<ColumnDescriptor, IntervalType> intervals = new HashMap<>();
    // A tool that drops or adds columns may keep the key, which then describes another file.
    if (types.size() == columns.size()) {
      for (int i = 0; i < types.size(); i++) {
        ColumnDescriptor column = columns.get(i);
        IntervalType.named(types.get(i)).ifPresent(type -> intervals.put(column, type));
      }
    }
    return intervals;
  }

  private static List<String> leafTypes(String schema) throws IOException {
    List<String> types = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(schema)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        String key = parser.currentName();
        if (token == JsonToken.START_OBJECT && "metadata".equals(key)) {
          parser.skipChildren();
        } else if (token == JsonToken.VALUE_STRING
            && key != null
            && TYPE_KEYS.contains(key)
            && !CONTAINERS.contains(parser.getText())) {
          types.add(parser.getText());
        }
      }
    }
    return types;
  }
}
