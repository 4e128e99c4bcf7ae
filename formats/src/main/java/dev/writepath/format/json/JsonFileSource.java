package dev.writepath.format.json;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.DeclaredColumns;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.TypeSurvey;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.LineEnd;
import dev.writepath.format.lines.TextFile;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;

/** Reads JSON objects as rows: one on each line, in an array, or one after another. */
public final class JsonFileSource implements FileSource {
  /** Without a declared schema the result has no columns, and a {@link JsonSurvey} finds them. */
  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context)
      throws IOException {
    // A bad option is refused here, before the job changes anything.
    JsonInputOptions options = JsonInputOptions.of(context);
    declared.ifPresent(JsonFileSource::requireReadable);
    List<FileSplit> whole = new ArrayList<>();
    Set<String> detected = new LinkedHashSet<>();
    for (TextFile file : TextFiles.inspectEach(files, file -> settle(file, options, context))) {
      whole.add(
          declared.isPresent() ? file.split() : Sighting.numbered(file.split(), whole.size()));
      detected.addAll(file.detected());
    }
    Optional<String> absence =
        declared.isPresent() && context.settings().get(DeclaredColumns.CHECK)
            ? KeySearch.absence(declared.get(), whole, context)
            : Optional.empty();
    return new Inspection(
        declared.orElse(StructType.of()),
        whole,
        List.of(),
        List.copyOf(detected),
        Set.of(),
        absence);
  }

  @Override
  public Set<String> optionNames() {
    return JsonInputOptions.names();
  }

  @Override
  public List<FileSplit> split(FileSplit whole, long maxBytes, FormatContext context) {
    return whole.options().get(JsonLayout.MULTI_LINE)
        ? InputFile.split(whole, Long.MAX_VALUE)
        : LineEnd.of(whole.options()).split(whole, maxBytes);
  }

  @Override
  public Optional<TypeSurvey> newSurvey(
      StructType columns, StructType fixed, FormatContext context) {
    return Optional.of(new JsonSurvey(fixed, context));
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    return open(split, schema, context, List.of());
  }

  /** Also shows each row to {@code others}, before it goes into the batch. */
  static BatchReader open(
      FileSplit split, StructType schema, FormatContext context, List<JsonRowReader.Pass> others)
      throws IOException {
    JsonInputOptions options = JsonInputOptions.of(context);
    ColumnBatch batch = new ColumnBatch(schema);
    JsonStructReader.Fields columns = JsonStructReader.Fields.ofRow(batch, options);
    List<JsonRowReader.Pass> passes = new ArrayList<>(others);
    passes.add(input -> columns.read(input, batch.size()));
    return new JsonRowReader(batch, options, passes).open(split, context);
  }

  /**
   * @throws WriteException if no JSON could fill one of the columns
   */
  static void requireReadable(StructType columns) {
    columns.fields().forEach(column -> requireTextKeys(column, column.type()));
  }

  /**
   * Settles compression, encoding and layout. The sample is dropped, as there may be many files.
   */
  private static TextFile settle(FileStatus status, JsonInputOptions options, FormatContext context)
      throws IOException {
    TextFile text = TextFiles.inspect(status, context);
    FileSplit file = text.split();
    List<String> detected = new ArrayList<>(text.detected());
    if (!JsonLayout.isGiven(context.options())) {
      JsonLayout layout = JsonLayout.detect(text, options, context.conf());
      detected.add(layout.phrase());
      file = FileSplit.whole(status, layout.addTo(file.options()));
    }
    if (TextFiles.isSparkOutput(status.getPath())) {
      file = file.withOption(JsonInputOptions.COUNTS_TIME_KEYS.key(), "true");
    }
    return new TextFile(file, detected, new byte[0], false);
  }

  private static void requireTextKeys(Field column, DataType type) {
    if (type instanceof StructType struct) {
      struct.fields().forEach(field -> requireTextKeys(column, field.type()));
    } else if (type instanceof ArrayType array) {
      requireTextKeys(column, array.element());
    } else if (type instanceof MapType map) {
      if (map.key().isNested() || map.key() == ScalarType.BINARY) {
        throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
            "JSON keys are text, so the column %s cannot have keys of type %s. Declare them STRING.",
            column.quotedName(), map.key().sql());
      }
      requireTextKeys(column, map.value());
    }
  }
}
