package dev.writepath.format.csv.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvRecord;
import dev.writepath.benchmarks.Orders;
import dev.writepath.data.ColumnBatch;
import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.lines.InputFile;
import dev.writepath.job.Options;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time to cut one row into fields: {@link CsvTokenizer} beside FastCSV. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(TokenizerBenchmark.ROWS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class TokenizerBenchmark {
  static final int ROWS = 100_000;

  /** Whether every field is in quotes, or only those that need them. */
  @Param({"false", "true"})
  boolean quoteAll;

  private final CsvDialect dialect = new CsvDialect(Options.NONE);
  private byte[] text = {};

  @Setup
  public void generate() throws IOException {
    Random random = new Random(1);
    text =
        LongStream.range(0, ROWS)
            .mapToObj(id -> Orders.row(id, random))
            .map(
                row ->
                    quoteAll
                        ? '"' + row.replace("\"", "").replaceAll(",(?! )", "\",\"") + '"'
                        : row)
            .collect(joining("\n"))
            .getBytes(UTF_8);
    if (ours() != fastCsv()) {
      throw new IllegalStateException("The two found different numbers of fields.");
    }
  }

  @Benchmark
  public long ours() throws IOException {
    CsvTokenizer tokenizer =
        new CsvTokenizer(
            new ByteArrayInputStream(text), 0, dialect, InputFile.bufferSize(text.length));
    long fields = 0;
    while (tokenizer.next(text.length, ColumnBatch.TARGET_ROWS)) {
      CsvRecords records = tokenizer.records();
      for (int record = 0; record < records.size(); record++) {
        fields += records.width(record);
      }
    }
    return fields;
  }

  @Benchmark
  public long fastCsv() throws IOException {
    try (var reader =
        de.siegmar.fastcsv.reader.CsvReader.builder().ofCsvRecord(new ByteArrayInputStream(text))) {
      return reader.stream().mapToLong(CsvRecord::getFieldCount).sum();
    }
  }
}
