package dev.writepath.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.duckdb.DuckDBDriver;

/** Runs each contender as a fresh process with its default settings, and checks what we wrote. */
final class Contenders {
  /** One contender's run of a job. */
  record Run(double seconds, long peakBytes, long outputBytes, long files) {}

  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** What Spark's own launcher opens. */
  private static final List<String> SPARK_OPENS =
      Stream.of(
              "java.lang",
              "java.lang.invoke",
              "java.nio",
              "java.util",
              "sun.nio.ch",
              "sun.util.calendar")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private static final String POLARS =
      "import sys, polars; polars.scan_csv(sys.argv[1], try_parse_dates=True)"
          + ".sink_parquet(sys.argv[2], compression='snappy', mkdir=True)";

  private final Map<Dataset, String> digests = new HashMap<>();
  private final Set<List<String>> verified = new HashSet<>();
  private final Path launcher;
  private final String sparkClasspath;
  private final Path folder;
  private final Path output;

  Contenders(Path launcher, String sparkClasspath, Path folder) {
    this.launcher = launcher;
    this.sparkClasspath = sparkClasspath;
    this.folder = folder;
    this.output = folder.resolve("out");
  }

  Run writepath(Conversion job, String... flags)
      throws IOException, InterruptedException, SQLException {
    List<String> command = new ArrayList<>(List.of(launcher.toString(), "write"));
    command.addAll(List.of(job.input().path().toString(), output.toString()));
    command.addAll(job.flags());
    command.addAll(List.of(flags));
    Measured process = Measured.run(command, folder);
    if (verified.add(command)) {
      verify(job);
    }
    return clear(process, job.format());
  }

  Run duckDb(Conversion job) throws IOException, InterruptedException {
    String classpath = location(DuckDb.class) + File.pathSeparator + location(DuckDBDriver.class);
    List<String> command =
        List.of(JAVA, "-cp", classpath, DuckDb.class.getName(), DuckDb.copy(job, output));
    return clear(Measured.run(command, folder), job.format());
  }

  boolean hasPolars() throws InterruptedException {
    try {
      Measured.run(List.of("python3", "-c", "import polars"), folder);
      return true;
    } catch (IOException missing) {
      return false;
    }
  }

  Run polars(Orders input) throws IOException, InterruptedException {
    String files = input.folder().resolve("*").toString();
    String file = output.resolve("orders.parquet").toString();
    return clear(Measured.run(List.of("python3", "-c", POLARS, files, file), folder), "parquet");
  }

  Run spark(Orders input, String... settings) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(JAVA, "-cp", sparkClasspath));
    command.addAll(SPARK_OPENS);
    Stream.of(settings).forEach(setting -> command.add("-D" + setting));
    command.addAll(
        List.of("SparkPeer", input.folder().toString(), output.toString(), Orders.SCHEMA));
    return clear(Measured.run(command, folder), "parquet");
  }

  /** The seconds of each protocol's job commit under {@code writepath bench}, which verifies. */
  Map<String, Double> commitSeconds(String... flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(launcher.toString(), "bench", "--json"));
    command.addAll(List.of("--dir", folder.toString()));
    command.addAll(List.of(flags));
    Map<String, Double> seconds = new HashMap<>();
    for (JsonNode run :
        new ObjectMapper().readTree(Measured.run(command, folder).output()).get("runs")) {
      seconds.put(run.get("protocol").asText(), run.at("/seconds/commit").asDouble());
    }
    return seconds;
  }

  private void verify(Conversion job) throws IOException, SQLException {
    Dataset input = job.input();
    if (!digests.containsKey(input)) {
      digests.put(input, DuckDb.digest(DuckDb.read(input, false), input.isNested()));
    }
    String written = DuckDb.digest(DuckDb.readOutput(output, job.format()), input.isNested());
    if (!written.equals(digests.get(input))) {
      throw new IOException(
          "%s: DuckDB reads %s from the output, and %s from the input."
              .formatted(job.name(), written, digests.get(input)));
    }
  }

  /** Sizes the output, and removes it. */
  private Run clear(Measured process, String format) throws IOException {
    LongSummaryStatistics sizes;
    try (Stream<Path> files = Files.walk(output)) {
      sizes =
          files
              .filter(file -> file.toString().endsWith("." + format))
              .mapToLong(file -> file.toFile().length())
              .summaryStatistics();
    }
    FileUtil.fullyDelete(output.toFile());
    return new Run(process.seconds(), process.peakBytes(), sizes.getSum(), sizes.getCount());
  }

  private static String location(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }
}
