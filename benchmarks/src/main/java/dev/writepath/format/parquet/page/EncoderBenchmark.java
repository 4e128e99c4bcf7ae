package dev.writepath.format.parquet.page;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.Field;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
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

/**
 * The time to encode one value into uncompressed pages with statistics: {@link ColumnPageWriter}
 * beside parquet-java's column writer.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(EncoderBenchmark.ROWS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls generate first.
public class EncoderBenchmark {
  static final int ROWS = 200_000;

  private static final ParquetProperties DEFAULTS = ParquetProperties.builder().build();
  private static final BytesInputCompressor UNCOMPRESSED =
      new CodecFactory(new Configuration(false), 0)
          .getCompressor(CompressionCodecName.UNCOMPRESSED);

  @Param({"LONG", "STRING"})
  ScalarType type = ScalarType.LONG;

  /** Few enough for a dictionary, or too many. */
  @Param({"100", "1000000000"})
  int distinct;

  private MessageType schema;
  private ColumnDescriptor column;
  private ColumnBatch batch;
  private ColumnVector values;

  @Setup
  public void generate() {
    String stored = type == ScalarType.LONG ? "int64 c" : "binary c (STRING)";
    schema = MessageTypeParser.parseMessageType("message m { optional " + stored + "; }");
    column = schema.getColumns().get(0);
    batch = new ColumnBatch(StructType.of(new Field("c", type)));
    values = batch.column(0);
    Random random = new Random(1);
    for (int row = 0; row < ROWS; row++) {
      if (values instanceof BytesVector strings) {
        strings.appendString("customer " + random.nextInt(distinct));
      } else {
        ((FixedVector) values).appendLong(random.nextInt(distinct));
      }
    }
  }

  @Benchmark
  public long ours() throws IOException {
    PageOptions options =
        new PageOptions(
            DEFAULTS.getPageSizeThreshold(),
            DEFAULTS.getPageRowCountLimit(),
            DEFAULTS.getDictionaryPageSizeThreshold(),
            /* statistics= */ true);
    try (ColumnChunkPageWriteStore pages = newPages()) {
      ColumnPageWriter writer =
          new ColumnPageWriter(
              LeafPath.of(batch.schema()).get(0),
              column,
              options,
              pages.getPageWriter(column),
              new PageBuffer(),
              new Shredder());
      writer.write(batch, 0, ROWS);
      writer.finish();
      return pages.getPageWriter(column).getMemSize();
    }
  }

  @Benchmark
  public long parquetJava() {
    try (ColumnChunkPageWriteStore pages = newPages();
        ColumnWriteStore store = DEFAULTS.newColumnWriteStore(schema, pages)) {
      ColumnWriter writer = store.getColumnWriter(column);
      for (int row = 0; row < ROWS; row++) {
        if (values instanceof BytesVector strings) {
          writer.write(
              Binary.fromReusedByteArray(strings.data(), strings.start(row), strings.length(row)),
              0,
              1);
        } else {
          writer.write(((FixedVector) values).getLong(row), 0, 1);
        }
        store.endRecord();
      }
      store.flush();
      return pages.getPageWriter(column).getMemSize();
    }
  }

  private ColumnChunkPageWriteStore newPages() {
    return new ColumnChunkPageWriteStore(
        UNCOMPRESSED,
        schema,
        HeapByteBufferAllocator.getInstance(),
        DEFAULTS.getColumnIndexTruncateLength(),
        /* pageWriteChecksumEnabled= */ false);
  }
}
