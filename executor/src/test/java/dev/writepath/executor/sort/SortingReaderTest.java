package dev.writepath.executor.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.executor.task.FakeTaskContext;
import dev.writepath.format.BatchReader;
import dev.writepath.job.TaskContext;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortingReaderTest {
  /** Every type. All but the last column can be a key. */
  private static final StructType EVERY_TYPE =
      StructType.parse(
          """
          a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f FLOAT, g DOUBLE, h DECIMAL(9,2),
          i DECIMAL(38,4), j STRING, k BINARY, l DATE, m TIMESTAMP, n TIMESTAMP_NTZ,
          s INTERVAL DAY TO SECOND,
          o ARRAY<ARRAY<DOUBLE>>, p STRUCT<x: STRING, y: ARRAY<INT>>,
          q MAP<STRING, STRUCT<z: DECIMAL(30,0)>>
          """);

  /** Each try gets blocks that earlier ones have used. */
  private static final BlockPool SHARED_POOL = new BlockPool(EVERY_TYPE);

  private static final StructType KEY_AND_TEXT = StructType.parse("key INT, text STRING");

  @Property(tries = 150, seed = "1")
  void agreesWithAPlainStableSort(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    SampleValues values = new SampleValues(random);
    List<List<Object>> rows =
        Stream.generate(() -> values.nextRow(EVERY_TYPE)).limit(random.nextInt(200)).toList();
    List<Integer> keys =
        random.ints(1 + random.nextInt(3), 0, EVERY_TYPE.size() - 1).boxed().toList();
    Path scratch = Files.createTempDirectory("sort");
    FakeTaskContext context = new FakeTaskContext(0, scratch);
    context.memoryBudget = 1L << (10 + random.nextInt(11));

    List<List<Object>> sorted =
        readAll(
            new SortingReader(
                batches(EVERY_TYPE, rows, 1 + random.nextInt(30)), SHARED_POOL, keys, context));

    assertThat(comparable(sorted)).isEqualTo(comparable(plainSort(rows, keys)));
    // Fails if a spill is left in it.
    Files.delete(scratch);
  }

  @ParameterizedTest
  @CsvSource({
    "3, 64000000, false",
    "3, 300000, true",
    "1000000000, 64000000, false",
    "1000000000, 300000, true"
  })
  void sortsManyBatchesAndSpillsOnlyBeyondItsBudget(
      int distinctKeys, long budget, boolean spills, @TempDir Path scratch) throws IOException {
    List<List<Object>> rows = keyedRows(60_000, distinctKeys, 0);
    FakeTaskContext context = new FakeTaskContext(0, scratch);
    context.memoryBudget = budget;

    assertThat(readAll(byKey(rows, context))).isEqualTo(plainSort(rows, List.of(0)));
    assertThat(context.scratchRequests > 0).isEqualTo(spills);
  }

  @Test
  void wideRowsComeOutInBatchesThatFitTheBudget(@TempDir Path scratch) throws IOException {
    FakeTaskContext context = new FakeTaskContext(0, scratch);
    context.memoryBudget = 80_000;
    int rows = 0;

    try (BatchReader sorted = byKey(keyedRows(500, 2, 1000), context)) {
      for (ColumnBatch batch = sorted.next(); batch != null; batch = sorted.next()) {
        assertThat(batch.bytesUsed()).isLessThanOrEqualTo(10_000);
        rows += batch.size();
      }
    }
    assertThat(rows).isEqualTo(500);
  }

  @Test
  void aKillStopsTheMergeAndClosingRemovesTheSpills(@TempDir Path scratch) throws IOException {
    FakeTaskContext context = new FakeTaskContext(0, scratch);
    context.memoryBudget = 10_000;

    try (BatchReader sorted = byKey(keyedRows(2000, 7, 0), context)) {
      sorted.next();
      assertThat(scratch).isNotEmptyDirectory();
      context.killed = true;
      assertThatThrownBy(sorted::next).isInstanceOf(InterruptedIOException.class);
    }
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aFailedSpillNamesTheRemedy(@TempDir Path folder) {
    FakeTaskContext context = new FakeTaskContext(0, folder.resolve("missing"));
    context.memoryBudget = 10_000;

    assertThatThrownBy(() -> readAll(byKey(keyedRows(2000, 7, 0), context)))
        .isInstanceOf(WriteException.class)
        .hasMessageContainingAll("missing", "--executor-memory");
  }

  @Test
  void thePoolKeepsOnlyBlocksThatFittedTheirRows() {
    BlockPool pool = new BlockPool(KEY_AND_TEXT);
    ColumnBatch rows = new ColumnBatch(KEY_AND_TEXT);
    keyedRows(1000, 7, 0).forEach(row -> Values.appendRow(rows, row));
    ColumnBatch block = pool.take();

    block.appendRange(rows, 0, 1000);
    pool.giveBack(block);
    assertThat(pool.take()).isSameAs(block);

    block.appendRange(rows, 0, 10);
    pool.giveBack(block);
    assertThat(pool.take()).isNotSameAs(block);
  }

  private static List<List<Object>> keyedRows(int count, int distinctKeys, int padding) {
    Random random = new Random(1);
    return IntStream.range(0, count)
        .mapToObj(row -> List.<Object>of(random.nextInt(distinctKeys), row + " ".repeat(padding)))
        .toList();
  }

  private static BatchReader byKey(List<List<Object>> rows, TaskContext context) {
    return new SortingReader(
        batches(KEY_AND_TEXT, rows, 100), new BlockPool(KEY_AND_TEXT), List.of(0), context);
  }

  private static List<List<Object>> plainSort(List<List<Object>> rows, List<Integer> keys) {
    Comparator<List<Object>> order =
        Comparator.comparing(row -> keys.stream().map(row::get).toList(), SampleValues::compare);
    return rows.stream().sorted(order).toList();
  }

  /** As arrays, whose equality looks inside the binary values. */
  private static Object[][] comparable(List<List<Object>> rows) {
    return rows.stream().map(List::toArray).toArray(Object[][]::new);
  }

  private static List<List<Object>> readAll(BatchReader reader) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (reader) {
      for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
        for (int row = 0; row < batch.size(); row++) {
          rows.add(Values.getRow(batch, row));
        }
      }
    }
    return rows;
  }

  private static BatchReader batches(StructType schema, List<List<Object>> rows, int batchRows) {
    Iterator<List<Object>> unread = rows.iterator();
    ColumnBatch batch = new ColumnBatch(schema);
    return new BatchReader() {
      @Override
      public ColumnBatch next() {
        batch.clear();
        while (batch.size() < batchRows && unread.hasNext()) {
          Values.appendRow(batch, unread.next());
        }
        return batch.size() == 0 ? null : batch;
      }

      @Override
      public long bytesRead() {
        return 0;
      }

      @Override
      public void close() {}
    };
  }
}
