package dev.writepath.cli.lab;

import static java.util.Objects.requireNonNullElse;

import dev.writepath.cli.flag.FlagValues;
import dev.writepath.cli.flag.InputFlags;
import dev.writepath.cli.flag.LayoutFlags;
import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.bench.Mode;
import dev.writepath.lab.bench.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what each write of a benchmark does. */
final class WorkloadFlags {
  @Option(
      names = "--mode",
      order = 2,
      paramLabel = "MODE",
      description =
          "append, overwrite or dynamic (overwrite), into a destination that holds rows. Default: create one, or with --writers or --duration append.")
  @Nullable String mode;

  @Option(
      names = "--writers",
      order = 2,
      paramLabel = "N",
      description = "Jobs that race for one destination (1).")
  int writers = 1;

  @Option(
      names = "--duration",
      order = 2,
      paramLabel = "TIME",
      description = "Have each protocol keep committing to one destination this long, such as 30s.")
  @Nullable String duration;

  @Mixin LayoutFlags layout = new LayoutFlags();

  @Option(
      names = "--rows",
      order = 11,
      paramLabel = "N",
      description = "Generated rows in a write (1000000, or with --duration 10000).")
  @Nullable Long rows;

  @Option(names = "--tasks", order = 11, paramLabel = "N", description = "Tasks in a write (8).")
  @Nullable Integer tasks;

  @Option(
      names = "--partitions",
      order = 12,
      paramLabel = "N",
      description =
          "Partition folders, to each of which every task writes a file (none, or with --mode dynamic 4).")
  @Nullable Integer partitions;

  @Option(
      names = "--row-width",
      order = 12,
      paramLabel = "SIZE",
      description = "Bytes in a generated row, from 40 to 1m (about 42).")
  @Nullable String rowWidth;

  @Option(
      names = "--skew",
      order = 12,
      paramLabel = "EXPONENT",
      description = "Share rows among tasks and partitions by Zipf's law, such as 1.5 (0: evenly).")
  @Nullable Double skew;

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
  @Nullable Long seed;

  @Option(
      names = "--latency",
      order = 15,
      paramLabel = "TIME",
      description = "Delay each store and catalog call by this, such as 20ms.")
  String latency = "0";

  @Option(
      names = "--input",
      order = 19,
      arity = "1..*",
      paramLabel = "PATH",
      description = "Write these files, folders or globs, in place of generated rows.")
  List<String> inputs = new ArrayList<>();

  @Mixin InputFlags input = new InputFlags();

  Workload toWorkload(Settings settings) {
    Condition.INVALID_ARGUMENT.throwIf(
        writers < 1, "--writers cannot be %d: it takes 1 or more. Nothing was changed.", writers);
    Condition.INVALID_ARGUMENT.throwIf(
        !inputs.isEmpty()
            && Stream.of(rows, tasks, partitions, rowWidth, skew, seed).anyMatch(Objects::nonNull),
        "--rows, --tasks, --partitions, --row-width, --skew and --seed describe generated rows, which --input replaces. Nothing was changed. Leave them out; --partition-by lays out an input.");
    Mode chosen = mode(settings);
    boolean needsPartitions =
        chosen == Mode.DYNAMIC && inputs.isEmpty() && layoutAlone().partitionBy().isEmpty();
    return new Workload(
        requireNonNullElse(rows, duration == null ? 1_000_000L : 10_000L),
        requireNonNullElse(tasks, 8),
        requireNonNullElse(partitions, needsPartitions ? 4 : 0),
        format,
        requireNonNullElse(seed, 1L),
        latencyMillis(),
        rowWidth == null ? 0 : FlagValues.parse("--row-width", rowWidth, Setting::parseBytes),
        requireNonNullElse(skew, 0.0),
        chosen,
        writers,
        durationSeconds(),
        "",
        "");
  }

  /** The user's own input or layout, if they gave one. */
  Optional<WriteRequest> toRequest(Workload workload) {
    if (!inputs.isEmpty()) {
      return Optional.of(layout.applyTo(input.read(inputs)).to(""));
    }
    WriteRequest reading = input.read(inputs).to("");
    Condition.INVALID_ARGUMENT.throwIf(
        reading.inputFormat().isPresent()
            || reading.schema().isPresent()
            || !reading.drop().isEmpty()
            || !reading.rename().isEmpty()
            || !reading.columnTypes().isEmpty()
            || !reading.inputOptions().asMap().isEmpty(),
        "A flag says how to read an input, and there is none. Nothing was changed. Give --input too.");
    return Workload.describeLayout(layoutAlone()).isEmpty()
        ? Optional.empty()
        : Optional.of(layout.applyTo(workload.request()).to(""));
  }

  private WriteRequest layoutAlone() {
    return layout.applyTo(WriteRequest.from()).to("");
  }

  private Mode mode(Settings settings) {
    if (mode == null) {
      return writers > 1 || duration != null ? Mode.APPEND : Mode.CREATE;
    }
    return switch (mode.toLowerCase(Locale.ROOT)) {
      case "errorifexists", "error", "default" -> Mode.CREATE;
      case "append" -> Mode.APPEND;
      case "overwrite" -> overwritesDynamically(settings) ? Mode.DYNAMIC : Mode.OVERWRITE;
      case "dynamic", "dynamic-overwrite" -> Mode.DYNAMIC;
      default ->
          throw Condition.INVALID_ARGUMENT.error(
              "--mode cannot be '%s': it takes errorifexists, append, overwrite or dynamic. Nothing was changed.",
              mode);
    };
  }

  /** As in a write, the option beats the setting. */
  private boolean overwritesDynamically(Settings settings) {
    String chosen =
        layoutAlone()
            .options()
            .find("partitionOverwriteMode")
            .or(() -> settings.find("spark.sql.sources.partitionOverwriteMode"))
            .orElse("static")
            .strip();
    Condition.INVALID_ARGUMENT.throwIf(
        !chosen.matches("(?i)static|dynamic"),
        "partitionOverwriteMode cannot be '%s': it takes static or dynamic. Nothing was changed.",
        chosen);
    return chosen.equalsIgnoreCase("dynamic");
  }

  private double durationSeconds() {
    if (duration == null) {
      return 0;
    }
    double seconds = FlagValues.duration("--duration", duration).toMillis() / 1e3;
    Condition.INVALID_ARGUMENT.throwIf(
        seconds <= 0,
        "--duration cannot be '%s': it takes a time such as 30s. Nothing was changed.",
        duration);
    return seconds;
  }

  private double latencyMillis() {
    return FlagValues.parse(
                "--latency", latency, time -> Setting.parseDuration(time, TimeUnit.MILLISECONDS))
            .toNanos()
        / 1e6;
  }
}
