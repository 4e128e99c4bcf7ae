package dev.writepath.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.writepath.benchmarks.Contenders.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The jobs that writepath's speed is judged by, each with its yardstick and its goal. */
@Command(
    name = "benchmarks/run peers",
    description =
        "Run writepath in turn with DuckDB, Polars and Spark. Exits with 1 if a goal is missed.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true)
final class Peers implements Callable<Integer> {
  private static final double GIGABYTE = 1e9;
  private static final int SMALL_TASKS = 2_000;

  /** Charges so much for opening a file that no two share a task. */
  private static final String TASK_PER_FILE = "spark.sql.files.openCostInBytes=134217728";

  enum Job {
    CSV,
    DECLARED,
    BY_REGION,
    FLAT_JSON,
    NESTED_JSON,
    BY_STATUS,
    NESTED_PARQUET,
    TO_CSV,
    SMALL,
    TASKS,
    COMMIT,
    SCALE
  }

  @Option(names = "--launcher", required = true, hidden = true)
  Path launcher;

  @Option(names = "--spark-classpath", required = true, hidden = true)
  String sparkClasspath;

  @Option(
      names = "--orders",
      paramLabel = "FOLDER",
      description =
          "CSV files with a header, in place of 10 million generated rows: " + Orders.SCHEMA)
  @Nullable Path given;

  @Option(names = "--jobs", split = ",", paramLabel = "JOB", description = "Which to run.")
  List<Job> jobs = List.of(Job.values());

  @Option(names = "--pairs", paramLabel = "N", description = "How often to run each.")
  int pairs = 5;

  private final Figures figures = new Figures();

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Peers()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Path folder = Files.createTempDirectory("writepath-peers-");
    try {
      Orders orders =
          given == null
              ? Orders.generate(folder.resolve("orders"), 10_000_000, 8)
              : Orders.in(given.toAbsolutePath());
      Contenders contenders = new Contenders(launcher, sparkClasspath, folder);
      // The first run may have to train the class archive.
      contenders.writepath(declared(orders.head(folder.resolve("first"), 1, 1)));
      for (Job job : jobs) {
        Round round = prepare(job, contenders, orders, folder);
        for (int pair = 1; pair <= pairs; pair++) {
          System.err.printf("%s, pair %d of %d%n", job, pair, pairs);
          round.run();
        }
      }
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
    return figures.print(System.out) ? 0 : 1;
  }

  private interface Round {
    void run() throws Exception;
  }

  private Round prepare(Job job, Contenders run, Orders orders, Path folder) throws Exception {
    Path scratch = folder.resolve(job.name());
    Orders some =
        switch (job) {
          case SMALL -> orders.head(scratch, 1_000, 1);
          case TASKS -> orders.head(scratch, SMALL_TASKS, SMALL_TASKS);
          case SCALE -> orders.head(scratch, orders.rows() / 10, 8);
          default -> orders;
        };
    return switch (job) {
      case SMALL -> () -> small(run, some);
      case TASKS -> () -> tasks(run, some);
      case COMMIT -> () -> commit(run);
      case SCALE -> () -> scale(run, some, orders);
      default -> {
        Conversion conversion = conversion(job, orders, folder);
        boolean withPolars = job == Job.CSV && run.hasPolars();
        yield () -> {
          Run ours = besideDuckDb(run, conversion);
          if (withPolars) {
            time(
                "CSV to Parquet, against Polars",
                ours,
                run.polars(orders),
                Double.POSITIVE_INFINITY);
          }
        };
      }
    };
  }

  private static Conversion conversion(Job job, Orders orders, Path folder) throws SQLException {
    Dataset input =
        switch (job) {
          case FLAT_JSON, NESTED_JSON ->
              Dataset.derive(orders, folder, "json", job == Job.NESTED_JSON);
          case BY_STATUS, NESTED_PARQUET, TO_CSV ->
              Dataset.derive(orders, folder, "parquet", job == Job.NESTED_PARQUET);
          default -> Dataset.of(orders);
        };
    return switch (job) {
      case CSV -> Conversion.plain("CSV to Parquet", input, 0.9);
      case BY_REGION ->
          new Conversion(
              "CSV with `--schema` to Parquet by `region`",
              input,
              true,
              "parquet",
              Optional.of("region"),
              1.0);
      case FLAT_JSON -> Conversion.plain("Flat JSON to Parquet", input, 1.25);
      case NESTED_JSON -> Conversion.plain("Nested JSON to Parquet", input, 1.5);
      case BY_STATUS ->
          new Conversion(
              "Flat Parquet to Parquet by `status`",
              input,
              false,
              "parquet",
              Optional.of("status"),
              1.25);
      case NESTED_PARQUET -> Conversion.plain("Nested Parquet to Parquet", input, 1.5);
      case TO_CSV ->
          new Conversion("Flat Parquet to CSV", input, false, "csv", Optional.empty(), 1.1);
      default -> declared(orders);
    };
  }

  private static Conversion declared(Orders orders) {
    return new Conversion(
        "CSV with `--schema` to Parquet",
        Dataset.of(orders),
        true,
        "parquet",
        Optional.empty(),
        0.8);
  }

  private Run besideDuckDb(Contenders run, Conversion job) throws Exception {
    Run duckDb = run.duckDb(job);
    Run ours = run.writepath(job);
    time(job.name(), ours, duckDb, job.goal());
    figures.addWorst(
        "Largest output, against DuckDB's",
        "MB",
        ours.outputBytes() / 1e6,
        duckDb.outputBytes() / 1e6,
        1.1);
    figures.addWorst("Most memory, all processes", "GB", ours.peakBytes() / GIGABYTE, 1.5, 1.0);
    return ours;
  }

  private void small(Contenders run, Orders input) throws Exception {
    Run spark = run.spark(input);
    time("1,000 rows, against Spark", run.writepath(declared(input)), spark, 0.15);
  }

  private void tasks(Contenders run, Orders input) throws Exception {
    Run spark = run.spark(input, TASK_PER_FILE);
    Run ours = run.writepath(declared(input), "--conf", TASK_PER_FILE);
    if (ours.files() != SMALL_TASKS || spark.files() != SMALL_TASKS) {
      throw new IOException("Each task should write a file: %s, %s".formatted(ours, spark));
    }
    time("2,000 one-row tasks, against Spark", ours, spark, 0.2);
  }

  private void commit(Contenders run) throws Exception {
    // The tasks mostly wait, so more slots shorten the part that is not measured.
    String flags =
        "--protocol v1,journal,table --cores 16 --rows 2000 --tasks 2000 --latency 10ms --warmups 0 --repeats 1";
    Map<String, Double> seconds = run.commitSeconds(flags.split(" "));
    double v1 = requireNonNull(seconds.get("v1"));
    String name = "Job commit of 2,000 files at 10 ms a call: `%s` against `v1`";
    figures.add(name.formatted("journal"), "s", requireNonNull(seconds.get("journal")), v1, 0.1);
    figures.add(name.formatted("table"), "s", requireNonNull(seconds.get("table")), v1, 0.05);
  }

  private void scale(Contenders run, Orders tenth, Orders all) throws Exception {
    Run few = run.writepath(declared(tenth));
    Run many = run.writepath(declared(all));
    time("Ten times the rows: time", many, few, 11);
    figures.add(
        "Ten times the rows: memory",
        "GB",
        many.peakBytes() / GIGABYTE,
        few.peakBytes() / GIGABYTE,
        1.5);
  }

  private void time(String name, Run measured, Run yardstick, double goal) {
    figures.add(name, "s", measured.seconds(), yardstick.seconds(), goal);
  }
}
