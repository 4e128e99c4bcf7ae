package dev.writepath.it.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** An ORC file as orc-core's reader sees it, with old days read off the hybrid calendar. */
final class OrcFacts {
  private static final Spelling HYBRID = new Spelling(ZoneOffset.UTC);

  private OrcFacts() {}

  static void describe(Path file, ObjectNode facts) throws IOException {
    try (Reader reader =
            OrcFile.createReader(
                OutputFiles.hadoopPath(file), OrcFile.readerOptions(OutputFiles.HADOOP));
        RecordReader records = reader.rows()) {
      TypeDescription schema = reader.getSchema();
      facts.put("codec", reader.getCompressionKind().name()).put("schema", schema.toString());
      ObjectNode attributes = facts.putObject("typeAttributes");
      for (int id = 0; id <= schema.getMaximumId(); id++) {
        TypeDescription type = schema.findSubtype(id);
        type.getAttributeNames()
            .forEach(
                name ->
                    attributes
                        .withObjectProperty(type.getFullFieldName())
                        .put(name, type.getAttributeValue(name)));
      }
      ObjectNode metadata = facts.putObject("metadata");
      reader
          .getMetadataKeys()
          .forEach(key -> metadata.put(key, UTF_8.decode(reader.getMetadataValue(key)).toString()));
      ArrayNode rows = facts.putArray("rows");
      VectorizedRowBatch batch = schema.createRowBatch();
      while (records.nextBatch(batch)) {
        for (int row = 0; row < batch.size; row++) {
          rows.add(OutputFiles.JSON.<JsonNode>valueToTree(struct(schema, batch.cols, row)));
        }
      }
    }
  }

  private static Object struct(TypeDescription type, ColumnVector[] columns, int row) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < columns.length; i++) {
      fields.put(type.getFieldNames().get(i), value(type.getChildren().get(i), columns[i], row));
    }
    return fields;
  }

  private static Object value(TypeDescription type, ColumnVector column, int position) {
    int row = column.isRepeating ? 0 : position;
    if (!column.noNulls && column.isNull[row]) {
      return null;
    }
    return switch (type.getCategory()) {
      case BOOLEAN -> ((LongColumnVector) column).vector[row] != 0;
      case FLOAT -> Float.toString((float) ((DoubleColumnVector) column).vector[row]);
      case DOUBLE -> Double.toString(((DoubleColumnVector) column).vector[row]);
      case DECIMAL ->
          ((DecimalColumnVector) column)
              .vector[row]
              .getHiveDecimal()
              .toFormatString(type.getScale());
      case STRING -> new String(bytes((BytesColumnVector) column, row), UTF_8);
      case BINARY -> bytes((BytesColumnVector) column, row);
      case DATE -> HYBRID.day(((LongColumnVector) column).vector[row]);
      case TIMESTAMP -> timestamp((TimestampColumnVector) column, row);
      case STRUCT -> struct(type, ((StructColumnVector) column).fields, row);
      case LIST -> list(type, (ListColumnVector) column, row);
      case MAP -> map(type, (MapColumnVector) column, row);
      default -> {
        long number = ((LongColumnVector) column).vector[row];
        yield type.getAttributeNames().isEmpty() ? (Object) number : Spelling.wallClock(number);
      }
    };
  }

  private static Object list(TypeDescription type, ListColumnVector list, int row) {
    return LongStream.range(0, list.lengths[row])
        .mapToObj(i -> value(type.getChildren().get(0), list.child, (int) (list.offsets[row] + i)))
        .toList();
  }

  private static Object map(TypeDescription type, MapColumnVector map, int row) {
    Map<String, Object> entries = new TreeMap<>();
    for (int i = (int) map.offsets[row]; i < map.offsets[row] + map.lengths[row]; i++) {
      entries.put(
          value(type.getChildren().get(0), map.keys, i).toString(),
          value(type.getChildren().get(1), map.values, i));
    }
    return entries;
  }

  private static byte[] bytes(BytesColumnVector column, int row) {
    return column.length[row] == 0
        ? new byte[0]
        : Arrays.copyOfRange(
            column.vector[row], column.start[row], column.start[row] + column.length[row]);
  }

  private static String timestamp(TimestampColumnVector column, int row) {
    return HYBRID.instant(
        Math.floorDiv(column.time[row], 1000) * 1_000_000 + column.nanos[row] / 1000);
  }
}
