package dev.writepath.format.json;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.LineBatchReader;
import dev.writepath.format.lines.LineEnd;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;

/** Reads JSON Lines of a declared schema: one object on each line. */
public final class JsonFileSource implements FileSource {
  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context) {
    // A bad option is refused here, before the job changes anything.
    JsonInputOptions.of(context);
    StructType schema =
        declared.orElseThrow(
            () ->
                new WriteException(
                    Condition.UNABLE_TO_INFER_SCHEMA,
                    "The columns of JSON input must be declared. Give them with --schema, such as"
                        + " --schema 'id BIGINT, tags ARRAY<STRING>'."));
    schema.fields().forEach(column -> requireTextKeys(column, column.type()));
    List<FileSplit> whole =
        files.stream().map(file -> FileSplit.whole(file, context.options())).toList();
    return new Inspection(schema, whole, List.of());
  }

  @Override
  public Set<String> optionNames() {
    return JsonInputOptions.names();
  }

  @Override
  public List<FileSplit> split(FileSplit whole, long maxBytes, FormatContext context) {
    return LineEnd.of(whole.options()).split(whole, maxBytes);
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    Options options = context.options();
    ColumnBatch batch = new ColumnBatch(schema);
    JsonRowReader rows = new JsonRowReader(batch, JsonInputOptions.of(context));
    return InputFile.read(
        split,
        context.conf(),
        file -> new LineBatchReader(file, LineEnd.of(options), context, batch, rows));
  }

  private static void requireTextKeys(Field column, DataType type) {
    if (type instanceof StructType struct) {
      struct.fields().forEach(field -> requireTextKeys(column, field.type()));
    } else if (type instanceof ArrayType array) {
      requireTextKeys(column, array.element());
    } else if (type instanceof MapType map) {
      if (map.key().isNested() || map.key() == ScalarType.BINARY) {
        throw new WriteException(
            Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE,
            "JSON keys are text, so the column %s cannot have keys of type %s. Declare them STRING."
                .formatted(column.quotedName(), map.key().sql()));
      }
      requireTextKeys(column, map.value());
    }
  }
}
