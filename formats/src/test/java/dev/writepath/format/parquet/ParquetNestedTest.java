package dev.writepath.format.parquet;

import static dev.writepath.format.parquet.ParquetFiles.column;
import static dev.writepath.format.parquet.ParquetFiles.footer;
import static dev.writepath.format.parquet.ParquetFiles.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ListVector;
import dev.writepath.data.MapType;
import dev.writepath.data.StructVector;
import dev.writepath.data.Values;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.fs.FileUtil;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nested columns, and those that go through parquet-java's column writers. */
class ParquetNestedTest {
  @Property(tries = 100, seed = "3", shrinking = ShrinkingMode.OFF)
  void randomSchemasReadBackThereAndHere(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    RandomColumns columns = new RandomColumns(random);
    ColumnBatch batch = columns.nestedBatch(random.nextInt(columns.pick(150, 150, 1500)));
    Map<String, String> keys =
        Map.of(
            "spark.sql.parquet.writeLegacyFormat",
            "" + random.nextBoolean(),
            "spark.sql.parquet.outputTimestampType",
            random.nextBoolean() ? "INT96" : "TIMESTAMP_MICROS",
            "compression",
            List.of("snappy", "lz4", "none").get(random.nextInt(3)),
            "parquet.writer.version",
            "v" + columns.pick(1, 2),
            "parquet.enable.bytestreamsplit",
            "" + random.nextBoolean(),
            "parquet.page.row.count.limit",
            "" + columns.pick(3, 1000),
            "parquet.page.size",
            "" + columns.pick(100, 1 << 20),
            "parquet.enable.dictionary",
            "" + random.nextBoolean(),
            "parquet.block.row.count.limit",
            "" + columns.pick(40, 1000));
    Path folder = Files.createTempDirectory("nested");
    try {
      Path file = write(folder, batch, keys);
      List<Group> theirs = ParquetFiles.read(file);
      ColumnBatch ours =
          SourceFixture.read(
              SourceFixture.inspect("", Map.of(), file), Map.of(), columns.pick(1, 2000));

      assertThat(ours.schema()).isEqualTo(batch.schema());
      assertThat(bytes(ours)).isEqualTo(bytes(batch));
      assertThat(theirs).hasSize(batch.size());
      for (int row = 0; row < batch.size(); row++) {
        for (int i = 0; i < batch.schema().size(); i++) {
          assertSame(theirs.get(row), i, batch.column(i), row);
        }
      }
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  @Test
  void leavesHaveTheCountsAndBoundsThatParquetJavaGivesThem(@TempDir Path folder)
      throws IOException {
    for (int seed = 0; seed < 20; seed++) {
      ColumnBatch batch = new RandomColumns(new Random(seed)).nestedBatch(100);
      Map<String, String> viaParquetJava =
          Map.of("parquet.bloom.filter.enabled", "true", "parquet.bloom.filter.max.bytes", "64");

      assertThat(leaves(write(folder, batch, Map.of())))
          .isEqualTo(leaves(write(folder, batch, viaParquetJava)));
    }
  }

  @Test
  void aDamagedPageGivesRowsOrIsBlamedOnItsFile(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    Map<String, String> unchecked =
        Map.of("compression", "none", "parquet.page.write-checksum.enabled", "false");
    int refused = 0;
    for (int i = 0; i < 150; i++) {
      Path sound = write(folder, new RandomColumns(random).nestedBatch(30), unchecked);
      byte[] bytes = Files.readAllBytes(sound);
      bytes[4 + random.nextInt((int) footer(sound).getBlocks().get(0).getCompressedSize())] ^=
          (byte) (1 << random.nextInt(Byte.SIZE));
      Path file = Files.write(folder.resolve(i + ".parquet"), bytes);
      try {
        ColumnBatch read =
            SourceFixture.read(SourceFixture.inspect("", Map.of(), file), Map.of(), Long.MAX_VALUE);
        assertThat(ParquetFiles.read(write(folder, read, Map.of()))).hasSize(30);
      } catch (WriteException e) {
        refused++;
        assertThat(e).hasMessageContaining(file.getFileName().toString());
      }
    }
    assertThat(refused).isBetween(20, 140);
  }

  @ParameterizedTest
  @CsvSource({"v1", "v2"})
  void aNestedNanTakesAwayTheBounds(String version, @TempDir Path folder) throws IOException {
    Map<String, String> keys =
        Map.of("parquet.writer.version", version, "parquet.page.row.count.limit", "1");
    List<List<Double>> rows = List.of(List.of(1.0), List.of(2.0, Double.NaN), List.of(3.0));
    Path withNan = write(folder, column("x ARRAY<DOUBLE>", rows.stream()), keys);
    Path without = write(folder, column("x ARRAY<DOUBLE>", rows.stream().limit(1)), keys);

    assertThat(chunk(withNan).getStatistics().hasNonNullValue()).isFalse();
    assertThat(chunk(withNan).getColumnIndexReference()).isNull();
    assertThat(chunk(without).getStatistics().maxAsString()).isEqualTo("1.0");
  }

  @Test
  void bloomFiltersAndByteStreamSplitAreWritten(@TempDir Path folder) throws IOException {
    Map<String, String> keys =
        Map.of(
            "parquet.bloom.filter.expected.ndv#x", "100",
            "parquet.enable.dictionary", "false",
            "parquet.enable.bytestreamsplit", "true");
    Path file = write(folder, column("x DOUBLE", Stream.of(1.5, 2.5)), keys);

    assertThat(chunk(file).getEncodings()).contains(Encoding.BYTE_STREAM_SPLIT);
    try (ParquetFileReader reader = ParquetFiles.reader(file)) {
      BloomFilter filter = reader.readBloomFilter(chunk(file));
      assertThat(filter.findHash(filter.hash(2.5))).isTrue();
      assertThat(filter.findHash(filter.hash(3.5))).isFalse();
    }
  }

  @Test
  void legacyModeStoresWhatJavaSqlWould(@TempDir Path folder) throws IOException {
    Map<String, String> keys =
        Map.of(
            "spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY",
            "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS",
            "spark.sql.session.timeZone", "America/Los_Angeles");
    Path dates =
        write(
            folder,
            column("d DATE", Stream.of(LocalDate.of(1500, 3, 1), LocalDate.of(-44, 3, 15))),
            keys);
    Path times =
        write(
            folder,
            column("t TIMESTAMP", Stream.of(Instant.parse("1880-01-01T07:52:58.000001Z"))),
            keys);

    assertThat(ParquetFiles.read(dates).get(0).getInteger(0, 0)).isEqualTo(-171_595);
    assertThat(Values.toInstant(ParquetFiles.read(times).get(0).getLong(0, 0)))
        .isEqualTo("1880-01-01T08:00:00.000001Z");
    assertThat(SourceFixture.rows("", Map.of(), dates, times))
        .isEqualTo("[1500-03-01, null] [-0044-03-15, null] [null, 1880-01-01T07:52:58.000001Z]");
  }

  private static ColumnChunkMetaData chunk(Path file) throws IOException {
    return footer(file).getBlocks().get(0).getColumns().get(0);
  }

  private static List<String> leaves(Path file) throws IOException {
    return footer(file).getBlocks().get(0).getColumns().stream()
        .filter(leaf -> leaf.getPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.INT96)
        .map(leaf -> leaf.getPath() + " " + leaf.getValueCount() + " " + leaf.getStatistics())
        .toList();
  }

  private static byte[] bytes(ColumnBatch batch) {
    ByteBuffer buffer = ByteBuffer.allocate((int) batch.bytesUsed());
    batch.writeTo(buffer);
    return buffer.array();
  }

  /** Compares the shape, and the scalars that parquet-java prints as Java does. */
  private static void assertSame(Group parent, int field, ColumnVector vector, int row) {
    assertThat(parent.getFieldRepetitionCount(field)).isEqualTo(vector.isNull(row) ? 0 : 1);
    if (vector.isNull(row)) {
      return;
    }
    if (vector instanceof StructVector struct) {
      assertSameFields(parent.getGroup(field, 0), struct, row);
    } else if (vector instanceof ListVector list) {
      Group group = parent.getGroup(field, 0);
      assertThat(group.getFieldRepetitionCount(0)).isEqualTo(list.end(row) - list.start(row));
      for (int i = list.start(row); i < list.end(row); i++) {
        Group entry = group.getGroup(0, i - list.start(row));
        if (list.type() instanceof MapType) {
          assertSameFields(entry, (StructVector) list.elements(), i);
        } else {
          assertSame(entry, 0, list.elements(), i);
        }
      }
    } else if (printsAlike(vector.type())) {
      assertThat(parent.getValueToString(field, 0))
          .isEqualTo(String.valueOf(Values.get(vector, row)));
    }
  }

  private static void assertSameFields(Group group, StructVector struct, int row) {
    for (int i = 0; i < group.getType().getFieldCount(); i++) {
      assertSame(group, i, struct.field(i), row);
    }
  }

  private static boolean printsAlike(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, STRING -> true;
      default -> false;
    };
  }
}
