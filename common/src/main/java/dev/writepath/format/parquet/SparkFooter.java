package dev.writepath.format.parquet;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The keys that Spark puts in a footer, and looks for when it reads one. */
final class SparkFooter {
  /** Spark takes the dates in a file from before its version 3.0 to be in the Julian calendar. */
  private static final String SPARK_VERSION = "4.3.0";

  private SparkFooter() {}

  static Map<String, String> of(StructType schema) {
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("org.apache.spark.version", SPARK_VERSION);
    keys.put("org.apache.spark.sql.parquet.row.metadata", json(schema));
    return Collections.unmodifiableMap(keys);
  }

  private static String json(StructType struct) {
    StringJoiner fields = new StringJoiner(",", "{\"type\":\"struct\",\"fields\":[", "]}");
    for (Field field : struct.fields()) {
      StringBuilder json = new StringBuilder("{\"name\":\"");
      JsonStringEncoder.getInstance().quoteAsString(field.name(), json);
      json.append("\",\"type\":\"").append(typeName(field.type()));
      fields.add(json.append("\",\"nullable\":true,\"metadata\":{}}"));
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
