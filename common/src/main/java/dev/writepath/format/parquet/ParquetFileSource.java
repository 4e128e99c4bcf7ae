package dev.writepath.format.parquet;

import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.MergedSchema;
import dev.writepath.format.parquet.read.ParquetInput;
import dev.writepath.format.parquet.read.ReadOptions;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.IOUtils;

/** Reads Parquet files, with the schema in their footers or a declared one. */
public final class ParquetFileSource implements FileSource {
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
    Set<String> stored = new LinkedHashSet<>();
    for (FileSplit file : files) {
      try (ParquetInput input = new ParquetInput(file, options, context.conf())) {
        input.check(declared);
        stored.addAll(input.columnNames());
      }
    }
    boolean caseSensitive = context.settings().get(Settings.CASE_SENSITIVE);
    stored.removeIf(name -> declared.indexOf(name, caseSensitive).isPresent());
    String warning =
        "The declared schema leaves out these columns of the input: %s."
            .formatted(String.join(", ", stored));
    return new Inspection(declared, files, stored.isEmpty() ? List.of() : List.of(warning));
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
      throw new WriteException(
          Condition.UNABLE_TO_INFER_SCHEMA,
          "The input has no Parquet file with columns. Declare them with --schema.");
    }
    return found;
  }
}
