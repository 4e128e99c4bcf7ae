package dev.writepath.lab.bench;

import dev.writepath.format.generated.GeneratedRows;
import dev.writepath.job.Condition;
import dev.writepath.job.Secrets;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/**
 * What every write of a benchmark does.
 *
 * @param partitions the folders that each task writes a file to, or zero for an unpartitioned write
 * @param latencyMillis how long each store call is held up
 * @param rowWidth the bytes in a generated row, or zero for about 42
 * @param skew the exponent by which Zipf's law shares rows out among tasks and partitions
 * @param writers how many jobs race in each round
 * @param durationSeconds how long each run keeps committing to one destination, or zero for a fresh
 *     one in each round
 * @param source in a report, the paths of {@link BenchPlan#request}, or empty for generated rows
 * @param layout in a report, that request's layout as flags
 */
public record Workload(
    long rows,
    int tasks,
    int partitions,
    String format,
    long seed,
    double latencyMillis,
    long rowWidth,
    double skew,
    Mode mode,
    int writers,
    double durationSeconds,
    String source,
    String layout) {
  /** The formats that can be read back. */
  private static final List<String> FORMATS = List.of("parquet", "orc", "csv", "json");

  private static final int NARROWEST_ROW = 40;
  private static final int WIDEST_ROW = 1 << 20;
  private static final int MOST_WRITERS = 256;

  public Workload {
    // A saved report may lack these.
    mode = Objects.requireNonNullElse(mode, Mode.CREATE);
    writers = writers == 0 ? 1 : writers;
    source = Objects.requireNonNullElse(source, "");
    layout = Objects.requireNonNullElse(layout, "");

    format = format.toLowerCase(Locale.ROOT);
    requireAtLeast(1, rows, "--rows");
    requireAtLeast(1, tasks, "--tasks");
    requireAtLeast(0, partitions, "--partitions");
    require(latencyMillis >= 0, "--latency cannot be negative.");
    require(
        rowWidth == 0 || (rowWidth >= NARROWEST_ROW && rowWidth <= WIDEST_ROW),
        "--row-width cannot be %d: it takes %d to %d bytes."
            .formatted(rowWidth, NARROWEST_ROW, WIDEST_ROW));
    require(
        skew >= 0 && Double.isFinite(skew),
        "--skew cannot be %s: it takes 0 or more.".formatted(skew));
    require(
        writers >= 1 && writers <= MOST_WRITERS,
        "--writers cannot be %d: it takes 1 to %d.".formatted(writers, MOST_WRITERS));
    require(
        mode != Mode.CREATE || (writers == 1 && durationSeconds == 0),
        "Only one job can create a destination, so --writers and --duration need --mode append, overwrite or dynamic.");
    require(
        FORMATS.contains(format),
        "--format cannot be '%s': it takes one of %s."
            .formatted(format, String.join(", ", FORMATS)));
  }

  /** One writer of even, narrow rows, which creates its destination. */
  public Workload(
      long rows, int tasks, int partitions, String format, long seed, double latencyMillis) {
    this(rows, tasks, partitions, format, seed, latencyMillis, 0, 0, Mode.CREATE, 1, 0, "", "");
  }

  /** Starts a request for the generated rows, to which a layout can be added. */
  public WriteRequest.Builder request() {
    return input().request();
  }

  GeneratedRows input() {
    return new GeneratedRows(rows, tasks, partitions, seed, rowWidth, skew);
  }

  /** The flags that give a request's layout and options, save what {@link Mode} decides. */
  public static String describeLayout(WriteRequest request) {
    StringJoiner flags = new StringJoiner(" ");
    BiConsumer<String, List<String>> columns =
        (flag, names) -> {
          if (!names.isEmpty()) {
            flags.add(flag).add(String.join(",", names));
          }
        };
    columns.accept("--partition-by", request.partitionBy());
    request.buckets().ifPresent(count -> flags.add("--buckets " + count));
    columns.accept("--bucket-by", request.bucketBy());
    columns.accept("--sort-by", request.sortBy());
    request.targetFileSize().ifPresent(bytes -> flags.add("--target-file-size " + bytes));
    Secrets.redact(request.options().asMap()).entrySet().stream()
        .filter(option -> !option.getKey().equalsIgnoreCase(Mode.OVERWRITE_OPTION))
        .forEach(option -> flags.add("--option " + option.getKey() + "=" + option.getValue()));
    return flags.toString();
  }

  /** This workload, with what a write of {@code request} turned out to do. */
  Workload of(WriteRequest request, long rows, int tasks) {
    return new Workload(
        rows,
        tasks,
        partitions,
        format,
        seed,
        latencyMillis,
        rowWidth,
        skew,
        mode,
        writers,
        durationSeconds,
        Secrets.redact(String.join(", ", request.inputs())),
        describeLayout(request));
  }

  static void requireAtLeast(long least, long given, String flag) {
    require(given >= least, "%s cannot be %d: it takes %d or more.".formatted(flag, given, least));
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new WriteException(Condition.INVALID_ARGUMENT, otherwise + " Nothing was changed.");
    }
  }
}
