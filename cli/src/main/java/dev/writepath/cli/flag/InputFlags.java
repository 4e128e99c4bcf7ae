package dev.writepath.cli.flag;

import dev.writepath.job.WriteRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how files are read. */
public final class InputFlags {
  @Option(
      names = "--input-format",
      order = 20,
      paramLabel = "FORMAT",
      description = "csv, json, text, parquet or orc. Default: detected.")
  @Nullable String format;

  @Option(
      names = "--input-option",
      order = 21,
      paramLabel = "K=V",
      description = "One of Spark's reader options, such as sep=;")
  Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = "--schema",
      order = 22,
      paramLabel = "DDL",
      description = "The input's columns, such as 'id BIGINT, name STRING'. Default: inferred.")
  @Nullable String schema;

  @Option(
      names = "--column-type",
      order = 23,
      paramLabel = "NAME=TYPE",
      description = "The type of one column, such as zip=STRING. The others are inferred.")
  Map<String, String> columnTypes = new LinkedHashMap<>();

  public WriteRequest.Builder read(List<String> inputs) {
    WriteRequest.Builder request = WriteRequest.from(inputs);
    columnTypes.forEach(request::columnType);
    options.forEach(request::inputOption);
    Optional.ofNullable(format).ifPresent(request::inputFormat);
    Optional.ofNullable(schema).ifPresent(request::schema);
    return request;
  }
}
