package dev.writepath.it.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** A Parquet file as parquet-java's example reader sees it. */
final class ParquetFacts {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private final Spelling dateTime;
  private final Spelling int96;

  /** Spark marks the footer of a file whose old dates it has rebased. */
  private ParquetFacts(Map<String, String> footer) {
    Spelling rebased =
        new Spelling(ZoneId.of(footer.getOrDefault("org.apache.spark.timeZone", "UTC")));
    dateTime = footer.containsKey("org.apache.spark.legacyDateTime") ? rebased : Spelling.PROLEPTIC;
    int96 = footer.containsKey("org.apache.spark.legacyINT96") ? rebased : Spelling.PROLEPTIC;
  }

  static void describe(Path file, ObjectNode facts) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      ParquetMetadata footer = reader.getFooter();
      MessageType schema = footer.getFileMetaData().getSchema();
      facts.put(
          "codec",
          footer.getBlocks().stream()
              .findFirst()
              .map(block -> block.getColumns().get(0).getCodec().name())
              .orElse(null));
      // Spark's older parquet-java has only this column order, and does not print it.
      schema
          .toString()
          .replace(" columnorder(TYPE_DEFINED_ORDER)", "")
          .lines()
          .forEach(facts.putArray("schema")::add);
      Map<String, String> metadata = new TreeMap<>(footer.getFileMetaData().getKeyValueMetaData());
      metadata.forEach(facts.putObject("metadata")::put);
      ArrayNode rows = facts.putArray("rows");
      for (PageReadStore pages = reader.readNextRowGroup();
          pages != null;
          pages = reader.readNextRowGroup()) {
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(schema)
                .getRecordReader(pages, new GroupRecordConverter(schema));
        for (long i = 0; i < pages.getRowCount(); i++) {
          rows.add(
              OutputFiles.JSON.<JsonNode>valueToTree(
                  new ParquetFacts(metadata).group(records.read())));
        }
      }
    }
  }

  private Object group(Group group) {
    LogicalTypeAnnotation kind = group.getType().getLogicalTypeAnnotation();
    if (kind instanceof ListLogicalTypeAnnotation) {
      return repeated(group).map(item -> value(item, 0)).toList();
    }
    if (kind instanceof MapLogicalTypeAnnotation) {
      Map<String, Object> entries = new TreeMap<>();
      repeated(group).forEach(entry -> entries.put(value(entry, 0).toString(), value(entry, 1)));
      return entries;
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < group.getType().getFieldCount(); i++) {
      fields.put(group.getType().getFieldName(i), value(group, i));
    }
    return fields;
  }

  private static Stream<Group> repeated(Group group) {
    return IntStream.range(0, group.getFieldRepetitionCount(0)).mapToObj(i -> group.getGroup(0, i));
  }

  private Object value(Group group, int field) {
    Type type = group.getType().getType(field);
    if (group.getFieldRepetitionCount(field) == 0) {
      return null;
    }
    if (!type.isPrimitive()) {
      return group(group.getGroup(field, 0));
    }
    return annotated(
        type.getLogicalTypeAnnotation(),
        switch (type.asPrimitiveType().getPrimitiveTypeName()) {
          case BOOLEAN -> group.getBoolean(field, 0);
          case INT32 -> (long) group.getInteger(field, 0);
          case INT64 -> group.getLong(field, 0);
          case FLOAT -> Float.toString(group.getFloat(field, 0));
          case DOUBLE -> Double.toString(group.getDouble(field, 0));
          case BINARY, FIXED_LEN_BYTE_ARRAY -> group.getBinary(field, 0).getBytes();
          case INT96 -> int96(NanoTime.fromBinary(group.getInt96(field, 0)));
        });
  }

  private Object annotated(LogicalTypeAnnotation kind, Object stored) {
    if (kind instanceof DecimalLogicalTypeAnnotation decimal) {
      BigInteger unscaled =
          stored instanceof byte[] bytes
              ? new BigInteger(bytes)
              : BigInteger.valueOf((Long) stored);
      return new BigDecimal(unscaled, decimal.getScale()).toPlainString();
    }
    if (kind instanceof DateLogicalTypeAnnotation) {
      return dateTime.day((Long) stored);
    }
    if (kind instanceof TimestampLogicalTypeAnnotation time) {
      long perUnit = time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS ? 1000 : 1;
      long micros = (Long) stored * perUnit;
      return time.isAdjustedToUTC() ? dateTime.instant(micros) : Spelling.wallClock(micros);
    }
    return LogicalTypeAnnotation.stringType().equals(kind)
        ? new String((byte[]) stored, UTF_8)
        : stored;
  }

  private String int96(NanoTime time) {
    long days = time.getJulianDay() - JULIAN_DAY_OF_1970;
    return int96.instant(TimeUnit.DAYS.toMicros(days) + time.getTimeOfDayNanos() / 1000);
  }
}
