package dev.writepath.driver.compact;

import static java.util.Objects.requireNonNull;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.driver.input.ColumnTypes;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputHost;
import dev.writepath.driver.input.InputPlanner;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Schemas;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.format.parquet.ParquetStorage;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.FileScan;
import dev.writepath.proto.FileGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Plans the compaction of Parquet or ORC files, whose rows are gathered in a job of two stages. */
record ColumnarRewrite(Path folder, String format, WriteRequest request, InputHost host) {
  private static final Pattern ORC_CODEC = Pattern.compile("c\\d{3,}(?:\\.(\\w+))?\\.orc$");
  private static final String ELSEWHERE =
      "Write the folder's rows to a new one, with --target-file-size.";

  Optional<Rewrite> plan(List<FileStatus> all, SmallFiles small) throws IOException {
    boolean retypes = !request.columnTypes().isEmpty();
    Map<FileGroup, List<FileStatus>> groups = new LinkedHashMap<>();
    all.forEach(
        file ->
            groups
                .computeIfAbsent(Rewrite.groupOf(folder, file), first -> new ArrayList<>())
                .add(file));
    if (!retypes) {
      groups.replaceAll((group, files) -> small.among(files, FileStatus::getLen));
      groups.values().removeIf(List::isEmpty);
    } else if (groups.keySet().stream().anyMatch(group -> !group.getBucket().isEmpty())) {
      throw Rewrite.refusal(
          folder,
          "its files are in buckets, and a value of another type has another hash. Write its rows to a new folder with --column-type, --buckets and --bucket-by.");
    }

    FormatContext context = new FormatContext(Options.NONE, host.settings(), host.conf());
    List<FileStatus> files = groups.values().stream().flatMap(List::stream).toList();
    if (withBytes(files).isEmpty()) {
      return Optional.empty();
    }
    StructType schema = columns(withBytes(all), context);
    Map<Path, String> numbers = new HashMap<>();
    int number = 0;
    for (List<FileStatus> group : groups.values()) {
      String own = Integer.toString(number++);
      group.forEach(file -> numbers.put(file.getPath(), own));
    }
    List<FileSplit> splits =
        inspect(withBytes(files), schema, context).stream()
            .map(
                file ->
                    file.withOption(FileScan.FILE_GROUP, requireNonNull(numbers.get(file.path()))))
            .toList();
    FileScan scan = new FileScan(format, schema, Rewrite.GROUP);
    if (!haveRows(splits, scan, context)) {
      // No file would take their place, and the folder might lose its record of its columns.
      return Optional.empty();
    }
    WriteRequest.Builder write = request.toBuilder().format(format).targetFileSize(small.target());
    if (format.equals("parquet")) {
      adoptParquet(withBytes(files), write);
    } else {
      adoptOrc(files, write);
    }
    request.options().asMap().forEach(write::option);
    Input input = InputPlanner.plan(scan, splits, host);
    return Optional.of(
        new Rewrite(write.to(request.output()), input, List.copyOf(groups.keySet()), files));
  }

  /** Those of the whole folder, so that the new files fit the ones that stay. */
  private StructType columns(List<FileStatus> files, FormatContext context) throws IOException {
    FileSource source = Formats.source(format);
    ColumnTypes fixed = new ColumnTypes(request, host.settings());
    StructType merged = StructType.of();
    try {
      merged = fixed.applyTo(source.inspect(files, Optional.empty(), context).schema());
    } catch (WriteException disagreement) {
      if (disagreement.condition() != Condition.CANNOT_MERGE_SCHEMAS
          || request.columnTypes().isEmpty()) {
        throw disagreement;
      }
      // Two types of which neither holds the other, as INT and FLOAT, may both fit the given one.
      for (FileStatus file : files) {
        StructType own = source.inspect(List.of(file), Optional.empty(), context).schema();
        merged =
            Schemas.merge(merged, fixed.applyTo(own), host.settings().get(Settings.CASE_SENSITIVE));
      }
    }
    fixed.requireAllIn(merged);
    return merged;
  }

  /** A column that becomes text is read with the type that each file has for it. */
  private List<FileSplit> inspect(List<FileStatus> files, StructType schema, FormatContext context)
      throws IOException {
    FileSource source = Formats.source(format);
    if (request.columnTypes().isEmpty()) {
      return source.inspect(files, Optional.of(schema), context).files();
    }
    boolean caseSensitive = host.settings().get(Settings.CASE_SENSITIVE);
    return TextFiles.inspectEach(
        files,
        file -> {
          StructType own = source.inspect(List.of(file), Optional.empty(), context).schema();
          List<Field> fields = new ArrayList<>();
          for (Field wanted : schema.fields()) {
            fields.add(
                own.find(wanted.name(), caseSensitive)
                    .filter(stored -> Schemas.printsAs(stored.type(), wanted.type()))
                    .map(stored -> new Field(wanted.name(), stored.type()))
                    .orElse(wanted));
          }
          StructType readAs = new StructType(fields);
          FileSplit whole =
              source.inspect(List.of(file), Optional.of(readAs), context).files().get(0);
          return readAs.equals(schema) ? whole : whole.withOption(FileScan.READ_AS, readAs.ddl());
        });
  }

  private boolean haveRows(List<FileSplit> files, FileScan scan, FormatContext context)
      throws IOException {
    for (FileSplit file : files) {
      try (BatchReader rows = scan.open(file, context.with(file.options()))) {
        if (rows.next() != null) {
          return true;
        }
      }
    }
    return false;
  }

  private void adoptParquet(List<FileStatus> files, WriteRequest.Builder write) throws IOException {
    List<FileStatus> newestFirst =
        files.stream()
            .sorted(Comparator.comparingLong(FileStatus::getModificationTime).reversed())
            .toList();
    List<ParquetStorage> stored =
        TextFiles.inspectEach(newestFirst, file -> ParquetStorage.of(file, host.conf()));
    Optional<String> unwritable =
        stored.stream().flatMap(file -> file.unwritable().stream()).findFirst();
    if (unwritable.isPresent()) {
      throw Rewrite.refusal(
          folder,
          "its column '%s' would be written back as another type. %s"
              .formatted(unwritable.get(), ELSEWHERE));
    }
    stored.stream()
        .flatMap(file -> file.codec().stream())
        .findFirst()
        .ifPresent(codec -> write.option("compression", codec));
    // The names sort from the finest unit to the coarsest.
    stored.stream()
        .flatMap(file -> file.timestampType().stream())
        .min(Comparator.naturalOrder())
        .ifPresent(type -> write.conf("spark.sql.parquet.outputTimestampType", type));
  }

  private void adoptOrc(List<FileStatus> files, WriteRequest.Builder write) {
    for (FileStatus file :
        files.stream().sorted(Comparator.comparingLong(FileStatus::getModificationTime)).toList()) {
      Matcher name = ORC_CODEC.matcher(file.getPath().getName());
      if (!name.find()) {
        throw Rewrite.refusal(
            folder,
            "%s was not written by Spark or writepath, and its types might not be kept. %s"
                .formatted(file.getPath().getName(), ELSEWHERE));
      }
      write.option("compression", Objects.requireNonNullElse(name.group(1), "none"));
    }
  }

  private static List<FileStatus> withBytes(List<FileStatus> files) {
    return files.stream().filter(file -> file.getLen() > 0).toList();
  }
}
