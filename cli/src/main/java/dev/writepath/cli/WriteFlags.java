package dev.writepath.cli;

import dev.writepath.job.Condition;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that describe one write. */
final class WriteFlags {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT... OUTPUT",
      hideParamSyntax = true,
      description = "Files, folders or globs to read, and last the folder to write.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--format",
      order = 1,
      paramLabel = "FORMAT",
      description = "The output's format. Default: parquet.")
  String format = "parquet";

  @Option(
      names = "--mode",
      order = 2,
      paramLabel = "MODE",
      description = "If OUTPUT exists: errorifexists (default), append, overwrite or ignore.")
  String mode = "errorifexists";

  @Option(
      names = "--partition-by",
      order = 3,
      split = ",",
      paramLabel = "COLUMN",
      description = "Columns whose values become folders.")
  List<String> partitionBy = new ArrayList<>();

  @Option(
      names = "--option",
      order = 10,
      paramLabel = "K=V",
      description = "One of Spark's writer options, such as compression=zstd.")
  Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = "--input-format",
      order = 20,
      paramLabel = "FORMAT",
      description = "The input's format.")
  @Nullable String inputFormat;

  @Option(
      names = "--input-option",
      order = 21,
      paramLabel = "K=V",
      description = "One of Spark's reader options, such as sep=;")
  Map<String, String> inputOptions = new LinkedHashMap<>();

  @Option(
      names = "--schema",
      order = 22,
      paramLabel = "DDL",
      description = "The input's columns, such as 'id BIGINT, name STRING'.")
  @Nullable String schema;

  @Option(
      names = "--protocol",
      order = 30,
      paramLabel = "PRESET|CLASS",
      description = "A preset from 'writepath protocols', or a protocol's or committer's class.")
  @Nullable String protocol;

  WriteRequest toRequest() {
    if (paths.size() < 2) {
      throw new WriteException(
          Condition.INVALID_ARGUMENT, "A write needs an input and then an output. Name both.");
    }
    WriteRequest.Builder request =
        WriteRequest.from(paths.subList(0, paths.size() - 1))
            .format(format)
            .mode(SaveMode.parse(mode))
            .partitionBy(partitionBy.stream().map(String::strip).toList());
    options.forEach(request::option);
    inputOptions.forEach(request::inputOption);
    Optional.ofNullable(inputFormat).ifPresent(request::inputFormat);
    Optional.ofNullable(schema).ifPresent(request::schema);
    Optional.ofNullable(protocol).ifPresent(request::protocol);
    return request.to(paths.get(paths.size() - 1));
  }
}
