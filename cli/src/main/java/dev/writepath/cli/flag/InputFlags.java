package dev.writepath.cli.flag;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  @Option(
      names = "--drop",
      order = 23,
      paramLabel = "COLUMN[,COLUMN...]",
      description = "Columns of the input to leave out.")
  List<String> drop = new ArrayList<>();

  @Option(
      names = "--rename",
      order = 23,
      paramLabel = "OLD=NEW",
      description = "Another name for a column of the input.")
  List<String> rename = new ArrayList<>();

  public WriteRequest.Builder read(List<String> inputs) {
    WriteRequest.Builder request = WriteRequest.from(inputs);
    columnTypes.forEach(request::columnType);
    options.forEach(request::inputOption);
    Optional.ofNullable(format).ifPresent(request::inputFormat);
    Optional.ofNullable(schema).ifPresent(request::schema);
    addNewNames(request);
    return request.drop(ColumnLists.names(drop));
  }

  private void addNewNames(WriteRequest.Builder request) {
    Set<String> renamed = new HashSet<>();
    for (String item : ColumnLists.items(rename)) {
      int equals = item.lastIndexOf('=');
      Condition.INVALID_ARGUMENT.throwIf(
          equals < 0,
          "--rename cannot be '%s'. Give OLD=NEW, with backquotes around a name that has a comma.",
          item);
      String old = ColumnLists.unquote(item.substring(0, equals));
      Condition.INVALID_ARGUMENT.throwIf(
          !renamed.add(old), "--rename names '%s' twice. Give it one new name.", old);
      request.rename(old, ColumnLists.unquote(item.substring(equals + 1)));
    }
  }
}
