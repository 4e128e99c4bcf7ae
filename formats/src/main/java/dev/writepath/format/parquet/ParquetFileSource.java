package dev.writepath.format.parquet;

import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.DeclaredColumns;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.MergedSchema;
import dev.writepath.format.parquet.read.ParquetInput;
import dev.writepath.format.parquet.read.ReadOptions;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** Reads Parquet files, with the schema in their footers or a declared one. */
public final class ParquetFileSource implements FileSource {
  /** A duration or a time of day that is declared a plain number, and so loses its unit. */
  private record Count(String column, TimeUnit unit, Path file) {
    Count requireSameUnit(Count other) {
      if (unit != other.unit) {
        throw Condition.CANNOT_MERGE_SCHEMAS.error(
            "The column %s counts %s in %s and %s in %s, so it cannot be read as a number. Declare it STRING.",
            column, unit.toChronoUnit(), file, other.unit.toChronoUnit(), other.file);
      }
      return this;
    }
  }

  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context)
      throws IOException {
    List<FileSplit> whole =
        files.stream().map(file -> FileSplit.whole(file, context.options())).toList();
    return declared.isPresent()
        ? checkDeclared(whole, declared.get(), context)
        : mergeFooters(whole, context);
  }

  @Override
  public Set<String> optionNames() {
    return ReadOptions.NAMES;
  }

  /** Cuts only between row groups, so a large one makes a piece larger than {@code maxBytes}. */
  @Override
  public List<FileSplit> split(FileSplit file, long maxBytes, FormatContext context)
      throws IOException {
    if (file.length() <= maxBytes) {
      return List.of(file);
    }
    List<Long> starts;
    try (ParquetInput input = new ParquetInput(file, new ReadOptions(context), context.conf())) {
      starts = input.rowGroupStarts().stream().sorted().distinct().toList();
    }
    List<FileSplit> pieces = new ArrayList<>();
    long from = file.start();
    for (int i = 1; i < starts.size(); i++) {
      long groupEnd = i + 1 < starts.size() ? starts.get(i + 1) : file.end();
      if (groupEnd - from > maxBytes) {
        pieces.add(file.range(from, starts.get(i)));
        from = starts.get(i);
      }
    }
    pieces.add(file.range(from, file.end()));
    return pieces;
  }

  @Override
  public boolean canSkipColumns(FileSplit split) {
    return true;
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    ParquetInput input = new ParquetInput(split, new ReadOptions(context), context.conf());
    try {
      return input.read(schema);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(input);
      throw e;
    }
  }

  private static Inspection checkDeclared(
      List<FileSplit> files, StructType declared, FormatContext context) throws IOException {
    ReadOptions options = new ReadOptions(context);
    DeclaredColumns columns =
        new DeclaredColumns(declared, context.settings().get(Settings.CASE_SENSITIVE));
    Map<String, Count> counts = new HashMap<>();
    for (FileSplit file : files) {
      try (ParquetInput input = new ParquetInput(file, options, context.conf())) {
        input.check(declared);
        columns.add(input.outline());
        input
            .countedIn(declared)
            .forEach(
                (column, unit) ->
                    counts.merge(
                        column, new Count(column, unit, file.path()), Count::requireSameUnit));
      }
    }
    return columns.toInspection(files, List.of());
  }

  private static Inspection mergeFooters(List<FileSplit> files, FormatContext context)
      throws IOException {
    ReadOptions options = new ReadOptions(context);
    MergedSchema merged = new MergedSchema(context.settings().get(Settings.CASE_SENSITIVE));
    for (FileSplit file : files) {
      try (ParquetInput input = new ParquetInput(file, options, context.conf())) {
        merged.add(file.path(), input.schema());
      }
    }
    String warning =
        "The input files have %d different schemas, which are merged by column name."
            .formatted(merged.variants());
    Inspection found =
        merged.toInspection(files, merged.variants() > 1 ? List.of(warning) : List.of());
    if (found.schema().size() == 0) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "The input has no Parquet file with columns%s. Declare them with --schema.",
          files.isEmpty() ? "" : ": " + files.get(0).path() + " has none");
    }
    return found;
  }
}
