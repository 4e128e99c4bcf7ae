package dev.writepath.cli.write;

import dev.writepath.cli.flag.ColumnLists;
import dev.writepath.cli.flag.FlagValues;
import dev.writepath.cli.flag.InputFlags;
import dev.writepath.job.Condition;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that describe one write. */
final class WriteFlags {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT... OUTPUT",
      hideParamSyntax = true,
      description =
          "Files, folders, globs or table:NS.NAME to read, and last the folder or table to write.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--format",
      order = 1,
      paramLabel = "FORMAT",
      description =
          "parquet, orc, csv, json or text; with the Hadoop APIs text, sequence or a class. Default: that of the files in OUTPUT, or parquet.")
  @Nullable String format;

  @Option(
      names = "--mode",
      order = 2,
      paramLabel = "MODE",
      description = "If OUTPUT exists: errorifexists (default), append, overwrite or ignore.")
  String mode = "errorifexists";

  @Option(
      names = "--partition-by",
      order = 3,
      paramLabel = "COLUMN[,COLUMN...]",
      description =
          "Columns whose values become folders. Also year(C), month(C), day(C) and hour(C), and for a table bucket(N, C) and truncate(N, C).")
  List<String> partitionBy = new ArrayList<>();

  @Option(
      names = "--partition-location",
      order = 4,
      paramLabel = "A=1=FOLDER",
      description = "A folder of its own for one partition. With two columns: A=1/B=x=FOLDER.")
  List<String> partitionLocations = new ArrayList<>();

  @Option(names = "--buckets", order = 5, paramLabel = "N", description = "The number of buckets.")
  @Nullable Integer buckets;

  @Option(
      names = "--bucket-by",
      order = 6,
      split = ",",
      paramLabel = "COLUMN",
      description = "Columns whose hash picks a row's bucket.")
  List<String> bucketBy = new ArrayList<>();

  @Option(
      names = "--sort-by",
      order = 7,
      split = ",",
      paramLabel = "COLUMN",
      description = "Columns that order the rows of a bucket.")
  List<String> sortBy = new ArrayList<>();

  @Option(
      names = "--target-file-size",
      order = 8,
      paramLabel = "SIZE",
      description = "Gather each partition's rows into files of about this size, such as 128m.")
  @Nullable String targetFileSize;

  @Option(
      names = "--batch-id",
      order = 9,
      paramLabel = "KEY",
      description = "Skip the write if one with this key has committed to OUTPUT.")
  @Nullable String batchId;

  @Option(
      names = "--option",
      order = 10,
      paramLabel = "K=V",
      description = "One of Spark's writer options, such as compression=zstd.")
  Map<String, String> options = new LinkedHashMap<>();

  @Mixin InputFlags input = new InputFlags();

  @Option(
      names = "--bad-rows",
      order = 24,
      paramLabel = "FOLDER",
      description = "Save rows that cannot be read there, with their reasons, and go on.")
  @Nullable String badRows;

  @Option(
      names = "--api",
      order = 29,
      paramLabel = "API",
      description = "Which of Spark's job flows runs: sql (default), v2, mapreduce or mapred.")
  WriteRequest.Api api = WriteRequest.Api.SQL;

  @Option(
      names = "--protocol",
      order = 30,
      paramLabel = "PRESET|CLASS",
      description =
          "A preset from 'writepath protocols', or a protocol's or committer's class. Default: journal.")
  @Nullable String protocol;

  WriteRequest toRequest() {
    if (paths.size() < 2) {
      throw Condition.INVALID_ARGUMENT.error(
          "A write needs an input and then an output. Name both.");
    }
    WriteRequest.Builder request =
        input
            .read(paths.subList(0, paths.size() - 1))
            .mode(SaveMode.parse(mode))
            .api(api)
            .partitionBy(ColumnLists.names(partitionBy))
            .sortBy(stripped(sortBy));
    if ((buckets == null) != bucketBy.isEmpty()) {
      throw Condition.INVALID_ARGUMENT.error("--buckets and --bucket-by go together. Give both.");
    }
    if (buckets != null) {
      request.bucketBy(buckets, stripped(bucketBy));
    }
    partitionLocations.forEach(location -> addLocation(request, location));
    options.forEach(request::option);
    if (targetFileSize != null) {
      request.targetFileSize(
          FlagValues.parse("--target-file-size", targetFileSize, Setting::parseBytes));
    }
    Optional.ofNullable(batchId).ifPresent(request::batchId);
    Optional.ofNullable(format).ifPresent(request::format);
    Optional.ofNullable(badRows).ifPresent(request::badRows);
    Optional.ofNullable(protocol).ifPresent(request::protocol);
    return request.to(paths.get(paths.size() - 1));
  }

  /** The folder may hold equals signs too, so the partition ends after its columns' values. */
  private void addLocation(WriteRequest.Builder request, String text) {
    String column = "[^=/]+=[^=/]*";
    int more = Math.max(0, ColumnLists.names(partitionBy).size() - 1);
    Matcher parts =
        Pattern.compile("(%1$s(?:/%1$s){%2$s})=(.+)".formatted(column, more)).matcher(text);
    if (!parts.matches()) {
      throw Condition.INVALID_ARGUMENT.error(
          "--partition-location cannot be '%s'. Give a value for each partition column and then"
              + " the folder, as in A=1=FOLDER or A=1/B=x=FOLDER.",
          text);
    }
    request.partitionLocation(parts.group(1), parts.group(2));
  }

  private static List<String> stripped(List<String> columns) {
    return columns.stream().map(String::strip).toList();
  }
}
