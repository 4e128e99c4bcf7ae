package dev.writepath.format.parquet;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.format.FileFormat;
import dev.writepath.format.parquet.calendar.Rebase;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The keys that Spark puts in a footer, and looks for when it reads one. */
final class SparkFooter {

  private SparkFooter() {}

  static Map<String, String> of(StructType schema, ParquetOptions options) {
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put(Rebase.VERSION_KEY, FileFormat.SPARK_VERSION);
    keys.put("org.apache.spark.sql.parquet.row.metadata", json(schema));
    markIfLegacy(options.datetimeRebase, Rebase.LEGACY_DATETIME_KEY, keys);
    markIfLegacy(options.int96Rebase, Rebase.LEGACY_INT96_KEY, keys);
    return Collections.unmodifiableMap(keys);
  }

  private static void markIfLegacy(Rebase rebase, String key, Map<String, String> keys) {
    if (rebase.mode() == Rebase.Mode.LEGACY) {
      keys.put(key, "");
      keys.put(Rebase.ZONE_KEY, rebase.zone().getId());
    }
  }

  private static String json(DataType type) {
    if (type instanceof ArrayType array) {
      return "{\"type\":\"array\",\"elementType\":%s,\"containsNull\":true}"
          .formatted(json(array.element()));
    }
    if (type instanceof MapType map) {
      return "{\"type\":\"map\",\"keyType\":%s,\"valueType\":%s,\"valueContainsNull\":true}"
          .formatted(json(map.key()), json(map.value()));
    }
    return type instanceof StructType struct ? structJson(struct) : '"' + typeName(type) + '"';
  }

  private static String structJson(StructType struct) {
    StringJoiner fields = new StringJoiner(",", "{\"type\":\"struct\",\"fields\":[", "]}");
    for (Field field : struct.fields()) {
      StringBuilder json = new StringBuilder("{\"name\":\"");
      JsonStringEncoder.getInstance().quoteAsString(field.name(), json);
      json.append("\",\"type\":").append(json(field.type()));
      fields.add(json.append(",\"nullable\":true,\"metadata\":{}}"));
    }
    return fields.toString();
  }

  private static String typeName(DataType type) {
    String name =
        switch (type.kind()) {
          case BYTE -> "byte";
          case SHORT -> "short";
          case INT -> "integer";
          case LONG -> "long";
          default -> type.sql();
        };
    return name.toLowerCase(Locale.ROOT);
  }
}
