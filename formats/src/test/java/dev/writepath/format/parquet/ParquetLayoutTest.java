package dev.writepath.format.parquet;

import static dev.writepath.format.parquet.ParquetFiles.column;
import static dev.writepath.format.parquet.ParquetFiles.footer;
import static dev.writepath.format.parquet.ParquetFiles.read;
import static dev.writepath.format.parquet.ParquetFiles.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.job.AttemptId;
import dev.writepath.job.TaskContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where pages and row groups end, and when a dictionary is used. */
class ParquetLayoutTest {
  @SuppressWarnings("NullAway.Init")
  @TempDir
  Path folder;

  @Test
  void aDictionaryIsUsedOnlyWhereItPaysAndIsAllowed() throws IOException {
    ColumnBatch repeating = longs(LongStream.range(0, 30_000).map(i -> i % 1000));
    ColumnBatch distinct = longs(LongStream.range(0, 30_000));

    assertThat(encodings(repeating, Map.of()).hasNonDictionaryEncodedPages()).isFalse();
    assertThat(encodings(distinct, Map.of()).hasDictionaryPages()).isFalse();
    assertThat(
            encodings(repeating, Map.of("parquet.enable.dictionary#n", "false"))
                .hasDictionaryPages())
        .isFalse();
  }

  @Test
  void aDictionaryThatOutgrowsItsLimitServesTheEarlierPages() throws IOException {
    ColumnBatch batch = longs(LongStream.range(0, 1000).map(i -> i / 10));
    Map<String, String> keys =
        Map.of("parquet.page.row.count.limit", "100", "parquet.dictionary.page.size", "400");

    EncodingStats encodings = encodings(batch, keys);

    assertThat(encodings.hasDictionaryEncodedPages()).isTrue();
    assertThat(encodings.hasNonDictionaryEncodedPages()).isTrue();
  }

  @Test
  void aHugeValueGetsAPageToItself() throws IOException {
    List<String> values = List.of("a", "b", "é".repeat(1 << 20), "c", "d");
    Path file = write(folder, column("s STRING", values.stream()), Map.of());

    assertThat(read(file).stream().map(row -> row.getString(0, 0)).toList()).isEqualTo(values);
    try (ParquetFileReader reader = ParquetFiles.reader(file)) {
      OffsetIndex pages = reader.readOffsetIndex(firstChunk(file));
      assertThat(IntStream.range(0, pages.getPageCount()).mapToLong(pages::getFirstRowIndex))
          .containsExactly(0L, 2L, 3L);
      assertThat(reader.readColumnIndex(firstChunk(file)).getMaxValues().get(1).remaining())
          .isLessThanOrEqualTo(64);
    }
  }

  @Test
  void aNanOnAnyPageLeavesTheChunkANullCountButNoBounds() throws IOException {
    ColumnBatch batch = column("d DOUBLE", Stream.of(1.0, null, Double.NaN, 2.0, 3.0));
    Path file = write(folder, batch, Map.of("parquet.page.row.count.limit", "2"));

    Statistics<?> statistics = firstChunk(file).getStatistics();
    assertThat(statistics.hasNonNullValue()).isFalse();
    assertThat(statistics.getNumNulls()).isEqualTo(1);
    assertThat(firstChunk(file).getColumnIndexReference()).isNull();
  }

  @Test
  void statisticsCanBeTurnedOff() throws IOException {
    Path file =
        write(
            folder, longs(LongStream.of(1)), Map.of("parquet.column.statistics.enabled", "false"));

    assertThat(firstChunk(file).getStatistics().isEmpty()).isTrue();
  }

  @Test
  void rowGroupsEndNearTheBlockSize() throws IOException {
    ColumnBatch batch = longs(new Random(1).longs(10_000));
    List<BlockMetaData> groups =
        footer(write(folder, batch, Map.of("parquet.block.size", "8000"))).getBlocks();

    assertThat(groups).hasSize(10);
    assertThat(groups).allSatisfy(group -> assertThat(group.getRowCount()).isEqualTo(1000));
  }

  @Test
  void theOpenFilesOfATaskShareItsMemory() throws IOException {
    long budget = 1 << 20;
    ColumnBatch batch = longs(new Random(1).longs(25_000));
    OutputWriterFactory factory = ParquetFiles.prepare(batch.schema(), Map.of());
    List<Path> files = IntStream.range(0, 12).mapToObj(i -> folder.resolve("f" + i)).toList();
    List<OutputWriter> writers = new ArrayList<>();

    long unwritten =
        new BudgetOnly(budget)
            .runAsCurrent(
                () -> {
                  long bytes = 0;
                  for (Path file : files) {
                    writers.add(ParquetFiles.open(factory, file));
                    writers.get(writers.size() - 1).write(batch, 0, batch.size());
                  }
                  for (Path file : files) {
                    bytes += (long) batch.size() * Long.BYTES - Files.size(file);
                  }
                  return bytes;
                });

    // The files' streams buffer some of what was flushed, which the other half more than covers.
    assertThat(unwritten).isLessThan(budget);
    for (int i = 0; i < files.size(); i++) {
      writers.get(i).finish();
      assertThat(
              footer(files.get(i)).getBlocks().stream().mapToLong(BlockMetaData::getRowCount).sum())
          .isEqualTo(batch.size());
    }
  }

  private static ColumnBatch longs(LongStream values) {
    return column("n BIGINT", values.boxed());
  }

  private EncodingStats encodings(ColumnBatch batch, Map<String, String> keys) throws IOException {
    return firstChunk(write(folder, batch, keys)).getEncodingStats();
  }

  private static ColumnChunkMetaData firstChunk(Path file) throws IOException {
    return footer(file).getBlocks().get(0).getColumns().get(0);
  }

  private record BudgetOnly(long memoryBudget) implements TaskContext {
    @Override
    public AttemptId attempt() {
      throw new UnsupportedOperationException();
    }

    @Override
    public boolean canCommit() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void checkNotKilled() {}

    @Override
    public void reportProgress(long rows, long inputBytes) {}

    @Override
    public Path scratchFolder() {
      throw new UnsupportedOperationException();
    }
  }
}
