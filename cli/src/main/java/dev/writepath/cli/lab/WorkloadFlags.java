package dev.writepath.cli.lab;

import dev.writepath.cli.flag.FlagValues;
import dev.writepath.job.Setting;
import dev.writepath.lab.bench.Workload;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Option;

/** The flags that say what each write of a benchmark does. */
final class WorkloadFlags {
  @Option(
      names = "--rows",
      order = 10,
      paramLabel = "N",
      description = "Rows in a write (1000000).")
  long rows = 1_000_000;

  @Option(names = "--tasks", order = 11, paramLabel = "N", description = "Tasks in a write (8).")
  int tasks = 8;

  @Option(
      names = "--partitions",
      order = 12,
      paramLabel = "N",
      description = "Partition folders, to each of which every task writes a file (none).")
  int partitions;

  @Option(
      names = "--format",
      order = 13,
      paramLabel = "FORMAT",
      description = "parquet, orc, csv or json (parquet).")
  String format = "parquet";

  @Option(
      names = "--seed",
      order = 14,
      paramLabel = "N",
      description = "Picks the rows' values (1).")
  long seed = 1;

  @Option(
      names = "--latency",
      order = 15,
      paramLabel = "TIME",
      description = "Delay each store and catalog call by this, such as 20ms.")
  String latency = "0";

  Workload toWorkload() {
    return new Workload(rows, tasks, partitions, format, seed, latencyMillis());
  }

  private double latencyMillis() {
    return FlagValues.parse(
                "--latency", latency, time -> Setting.parseDuration(time, TimeUnit.MILLISECONDS))
            .toNanos()
        / 1e6;
  }
}
