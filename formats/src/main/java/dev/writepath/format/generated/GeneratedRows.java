package dev.writepath.format.generated;

import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/**
 * An input of made-up rows, with ids from zero.
 *
 * @param partitions how many values the column {@link #PARTITION} takes in turn; with zero there is
 *     no such column
 * @param width the bytes of a row's five values, or zero for a short note of varying length
 * @param skew the exponent by which Zipf's law shares rows out among tasks, and among partitions;
 *     zero shares them evenly
 */
public record GeneratedRows(
    long rows, int tasks, int partitions, long seed, long width, double skew) {
  public static final String PARTITION = "part";

  private static final String FORMAT = GeneratedSource.class.getName();
  private static final String COLUMNS =
      "id BIGINT, customer BIGINT, price DOUBLE, city STRING, note STRING";
  private static final Path NOWHERE = new Path("generated:/rows");
  private static final Setting<Long> ROWS = Setting.count("rows", 0, 0);
  private static final Setting<Integer> TASKS = Setting.integer("tasks", 1, 1);
  private static final Setting<Integer> PARTITIONS = Setting.integer("partitions", 0, 0);
  private static final Setting<Long> SEED = Setting.count("seed", 0, Long.MIN_VALUE);
  private static final Setting<Long> WIDTH = Setting.count("width", 0, 0);
  private static final Setting<Double> SKEW = new Setting<>("skew", "0", Double::valueOf);

  /** The rows that {@code request} writes, if it was started by {@link #request}. */
  public static Optional<GeneratedRows> of(WriteRequest request) {
    return request.inputFormat().filter(FORMAT::equals).map(format -> of(request.inputOptions()));
  }

  static GeneratedRows of(Options options) {
    return new GeneratedRows(
        options.get(ROWS),
        options.get(TASKS),
        options.get(PARTITIONS),
        options.get(SEED),
        options.get(WIDTH),
        options.get(SKEW));
  }

  /** Starts a request that writes these rows, in a folder for each partition. */
  public WriteRequest.Builder request() {
    WriteRequest.Builder request = WriteRequest.from().inputFormat(FORMAT);
    options().asMap().forEach(request::inputOption);
    return partitions == 0 ? request : request.partitionBy(PARTITION);
  }

  public StructType schema() {
    return StructType.parse(partitions == 0 ? COLUMNS : COLUMNS + ", " + PARTITION + " INT");
  }

  /** One split for each task. Its range counts rows, where a file's counts bytes. */
  public List<FileSplit> splits() {
    FileSplit all = new FileSplit(NOWHERE, rows, 0, rows, options());
    double[] shares = sharesBefore(tasks);
    return IntStream.range(0, tasks)
        .mapToObj(task -> all.range(firstId(task, shares), firstId(task + 1, shares)))
        .toList();
  }

  /** The rows with ids from {@code from} up to {@code to}. */
  public BatchReader read(long from, long to) {
    return new RowGenerator(this, from, to);
  }

  /**
   * For each of {@code count} ranks, the share of the rows that those before it get, and last 1.
   */
  double[] sharesBefore(int count) {
    double[] shares = new double[count + 1];
    for (int rank = 1; rank <= count; rank++) {
      shares[rank] = shares[rank - 1] + StrictMath.pow(rank, -skew);
    }
    return Arrays.stream(shares).map(sum -> sum / shares[count]).toArray();
  }

  private long firstId(int task, double[] shares) {
    return skew == 0
        ? rows / tasks * task + Math.min(task, rows % tasks)
        : Math.round(rows * shares[task]);
  }

  private Options options() {
    return Options.NONE
        .with(ROWS.key(), Long.toString(rows))
        .with(TASKS.key(), Integer.toString(tasks))
        .with(PARTITIONS.key(), Integer.toString(partitions))
        .with(SEED.key(), Long.toString(seed))
        .with(WIDTH.key(), Long.toString(width))
        .with(SKEW.key(), Double.toString(skew));
  }
}
