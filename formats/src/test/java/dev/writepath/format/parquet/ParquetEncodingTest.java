package dev.writepath.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Values;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.hadoop.fs.FileUtil;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/** Our encoder against parquet-java's reader and parquet-java's own writer. */
class ParquetEncodingTest {
  @SuppressWarnings("NullAway.Init")
  private Path folder;

  @BeforeProperty
  void createFolder() throws IOException {
    folder = Files.createTempDirectory("parquet");
  }

  @AfterProperty
  void deleteFolder() {
    FileUtil.fullyDelete(folder.toFile());
  }

  @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.OFF)
  void rowsReadBackWhateverTheSizes(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    RandomColumns columns = new RandomColumns(random);
    ColumnBatch batch = columns.batch(4, random.nextInt(800));
    Map<String, String> keys = typeKeys(random);
    keys.put("parquet.page.size", "" + columns.pick(5, 100, 1000, 1 << 20));
    keys.put("parquet.page.row.count.limit", "" + columns.pick(7, 64, 20_000, 20_000));
    keys.put("parquet.dictionary.page.size", "" + columns.pick(1, 40, 400, 1 << 20));
    keys.put("parquet.block.size", "" + columns.pick(2000, 1 << 20, 1 << 20));
    keys.put("parquet.enable.dictionary", "" + (random.nextInt(5) > 0));

    Path file = writeInRanges(batch, keys, random);

    MessageType schema = ParquetFiles.footer(file).getFileMetaData().getSchema();
    assertThat(ParquetFiles.read(file).stream().map(ParquetEncodingTest::exactText))
        .containsExactlyElementsOf(
            toGroups(batch, schema).stream().map(ParquetEncodingTest::exactText).toList());
  }

  @Property(tries = 80, seed = "2", shrinking = ShrinkingMode.OFF)
  void statisticsAndIndexesAreThoseOfParquetJava(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    RandomColumns columns = new RandomColumns(random);
    ColumnBatch batch = columns.batch(4, random.nextInt(1, 300));
    int pageRows = columns.pick(5, 50, 1000);
    int groupRows = columns.pick(100, 1000);
    Map<String, String> keys = typeKeys(random);
    keys.put("parquet.page.row.count.limit", "" + pageRows);
    keys.put("parquet.block.row.count.limit", "" + groupRows);

    Path ourFile = writeInRanges(batch, keys, random);
    MessageType schema = ParquetFiles.footer(ourFile).getFileMetaData().getSchema();
    Path theirFile = writeWithParquetJava(batch, schema, pageRows, groupRows);

    assertThat(describeChunks(ourFile, false)).isEqualTo(describeChunks(theirFile, true));
  }

  @Property(tries = 20, seed = "3", shrinking = ShrinkingMode.OFF)
  void aFileIsTheSameWhateverItsJobWroteBefore(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    RandomColumns columns = new RandomColumns(random);
    ColumnBatch batch = columns.batch(4, 800);
    Map<String, String> keys = typeKeys(random);
    keys.put("parquet.page.row.count.limit", "" + columns.pick(64, 20_000));
    keys.put("parquet.dictionary.page.size", "" + columns.pick(40, 400, 1 << 20));
    keys.put("compression", List.of("snappy", "none", "gzip").get(random.nextInt(3)));
    OutputWriterFactory job = ParquetFiles.prepare(batch.schema(), keys);

    for (int file = 0; file < 4; file++) {
      int from = random.nextInt(batch.size());
      int to = random.nextInt(from, batch.size());
      assertThat(bytesOf(job, batch, from, to))
          .isEqualTo(bytesOf(ParquetFiles.prepare(batch.schema(), keys), batch, from, to));
    }
  }

  private byte[] bytesOf(OutputWriterFactory job, ColumnBatch batch, int from, int to)
      throws IOException {
    Path file = folder.resolve(UUID.randomUUID().toString());
    OutputWriter writer = ParquetFiles.open(job, file);
    writer.write(batch, from, to);
    writer.finish();
    return Files.readAllBytes(file);
  }

  private static Map<String, String> typeKeys(Random random) {
    Map<String, String> keys = new HashMap<>();
    keys.put("spark.sql.parquet.writeLegacyFormat", "" + (random.nextInt(3) == 0));
    keys.put(
        "spark.sql.parquet.outputTimestampType",
        List.of("INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS").get(random.nextInt(3)));
    return keys;
  }

  private Path writeInRanges(ColumnBatch batch, Map<String, String> keys, Random random)
      throws IOException {
    Path file = folder.resolve(UUID.randomUUID().toString());
    OutputWriter writer = ParquetFiles.open(ParquetFiles.prepare(batch.schema(), keys), file);
    int longestRange = random.nextBoolean() ? 5 : 500;
    for (int from = 0; from < batch.size(); ) {
      int to = Math.min(batch.size(), from + random.nextInt(longestRange));
      if (random.nextBoolean()) {
        writer.write(batch, from, to);
      } else {
        // A batch of its own may be without nulls, in a page that has some.
        ColumnBatch part = new ColumnBatch(batch.schema());
        IntStream.range(from, to).forEach(row -> Values.appendRow(part, Values.getRow(batch, row)));
        writer.write(part, 0, part.size());
      }
      from = to;
    }
    writer.finish();
    return file;
  }

  private Path writeWithParquetJava(
      ColumnBatch batch, MessageType schema, int pageRows, int groupRows) throws IOException {
    Path file = folder.resolve(UUID.randomUUID().toString());
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .withMinRowCountForPageSizeCheck(1)
            .withPageRowCountLimit(pageRows)
            .withRowGroupRowCountLimit(groupRows)
            .build()) {
      for (Group row : toGroups(batch, schema)) {
        writer.write(row);
      }
    }
    return file;
  }

  /** Our one difference from parquet-java is that a chunk with a NaN has no bounds. */
  private static List<String> describeChunks(Path file, boolean hideBoundsOfNans)
      throws IOException {
    List<String> lines = new ArrayList<>();
    try (ParquetFileReader reader = ParquetFiles.reader(file)) {
      for (BlockMetaData group : reader.getRowGroups()) {
        for (ColumnChunkMetaData chunk : group.getColumns()) {
          Statistics<?> statistics = chunk.getStatistics();
          boolean bounded =
              statistics.hasNonNullValue() && !(hideBoundsOfNans && statistics.getNanCount() > 0);
          ColumnIndex bounds = reader.readColumnIndex(chunk);
          OffsetIndex pages = reader.readOffsetIndex(chunk);
          lines.add(chunk.getPrimitiveType() + " of " + chunk.getValueCount());
          lines.add(statistics.getNumNulls() + " nulls, " + statistics.getNanCount() + " NaNs");
          lines.add(bounded ? Arrays.toString(statistics.getMinBytes()) : "no min");
          lines.add(bounded ? Arrays.toString(statistics.getMaxBytes()) : "no max");
          lines.add(bounds == null ? "no index" : bounds.toString());
          for (int page = 0; page < pages.getPageCount(); page++) {
            lines.add(
                pages.getFirstRowIndex(page) + " " + pages.getUnencodedByteArrayDataBytes(page));
          }
        }
      }
    }
    return lines;
  }

  private static List<Group> toGroups(ColumnBatch batch, MessageType schema) {
    List<Group> groups = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      Group group = new SimpleGroup(schema);
      for (int column = 0; column < schema.getFieldCount(); column++) {
        Object value = Values.get(batch.column(column), row);
        if (value != null) {
          add(group, column, stored(value, schema.getType(column).asPrimitiveType()));
        }
      }
      groups.add(group);
    }
    return groups;
  }

  /** A value as the format's specification stores it, worked out with the JDK's own types. */
  private static Object stored(Object value, PrimitiveType type) {
    if (value instanceof BigDecimal decimal) {
      BigInteger unscaled = decimal.unscaledValue();
      byte[] bytes = new byte[type.getTypeLength()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = unscaled.shiftRight(Byte.SIZE * (bytes.length - 1 - i)).byteValue();
      }
      return bytes.length == 0 ? unscaled : Binary.fromConstantByteArray(bytes);
    } else if (value instanceof Instant instant) {
      LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      if (type.getLogicalTypeAnnotation() == null) {
        int day = (int) time.getLong(JulianFields.JULIAN_DAY);
        return new NanoTime(day, time.toLocalTime().toNanoOfDay()).toBinary();
      }
      return type.toString().contains("MILLIS") ? instant.toEpochMilli() : Values.toMicros(time);
    } else if (value instanceof LocalDateTime time) {
      return Values.toMicros(time);
    } else if (value instanceof LocalDate date) {
      return date.toEpochDay();
    } else if (value instanceof String text) {
      return Binary.fromString(text);
    }
    return value instanceof byte[] bytes ? Binary.fromConstantByteArray(bytes) : value;
  }

  private static void add(Group group, int column, Object stored) {
    switch (group.getType().getType(column).asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> group.add(column, (boolean) stored);
      case INT32 -> group.add(column, ((Number) stored).intValue());
      case INT64 -> group.add(column, ((Number) stored).longValue());
      case FLOAT -> group.add(column, (float) stored);
      case DOUBLE -> group.add(column, (double) stored);
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> group.add(column, (Binary) stored);
    }
  }

  /** A group's own text reads bytes as UTF-8, and so loses some. */
  private static String exactText(Group group) {
    StringJoiner text = new StringJoiner("|");
    for (int column = 0; column < group.getType().getFieldCount(); column++) {
      text.add(
          group.getFieldRepetitionCount(column) == 0
              ? "null"
              : switch (group.getType().getType(column).asPrimitiveType().getPrimitiveTypeName()) {
                case INT96 -> Arrays.toString(group.getInt96(column, 0).getBytes());
                case BINARY, FIXED_LEN_BYTE_ARRAY ->
                    Arrays.toString(group.getBinary(column, 0).getBytes());
                default -> group.getValueToString(column, 0);
              });
    }
    return text.toString();
  }
}
