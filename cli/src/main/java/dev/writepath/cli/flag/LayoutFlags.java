package dev.writepath.cli.flag;

import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how rows are spread over files, and how those are written. */
public final class LayoutFlags {
  @Option(
      names = "--partition-by",
      order = 3,
      paramLabel = "COLUMN[,COLUMN...]",
      description =
          "Columns whose values become folders. Also year(C), month(C), day(C) and hour(C), and for a table bucket(N, C) and truncate(N, C).")
  List<String> partitionBy = new ArrayList<>();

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
      names = "--option",
      order = 10,
      paramLabel = "K=V",
      description = "One of Spark's writer options, such as compression=zstd.")
  Map<String, String> options = new LinkedHashMap<>();

  /** Sets those parts of {@code request} for which a flag was given. */
  public WriteRequest.Builder applyTo(WriteRequest.Builder request) {
    if ((buckets == null) != bucketBy.isEmpty()) {
      throw Condition.INVALID_ARGUMENT.error("--buckets and --bucket-by go together. Give both.");
    }
    if (!partitionBy.isEmpty()) {
      request.partitionBy(partitionTerms());
    }
    if (buckets != null) {
      request.bucketBy(buckets, stripped(bucketBy));
    }
    options.forEach(request::option);
    if (targetFileSize != null) {
      request.targetFileSize(
          FlagValues.parse("--target-file-size", targetFileSize, Setting::parseBytes));
    }
    return request.sortBy(stripped(sortBy));
  }

  public List<String> partitionTerms() {
    return ColumnLists.names(partitionBy);
  }

  private static List<String> stripped(List<String> columns) {
    return columns.stream().map(String::strip).toList();
  }
}
