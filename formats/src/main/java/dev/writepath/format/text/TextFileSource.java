package dev.writepath.format.text;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.lines.LineBatchReader;
import dev.writepath.format.lines.LineEnd;
import dev.writepath.format.lines.LineReader;
import dev.writepath.format.lines.MalformedRow;
import dev.writepath.format.lines.TextFile;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** Reads each line of a file, or each whole file, as a row of one string. */
public final class TextFileSource implements FileSource {
  private static final Setting<Boolean> WHOLE_TEXT = Setting.flag("wholetext", false);
  private static final StructType DEFAULT_SCHEMA =
      StructType.of(new Field("value", ScalarType.STRING));

  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context)
      throws IOException {
    // A bad option is refused here, before the job changes anything.
    InputOptions.check(context.options());
    context.options().get(WHOLE_TEXT);
    StructType schema = declared.orElse(DEFAULT_SCHEMA);
    if (schema.size() != 1 || schema.field(0).type() != ScalarType.STRING) {
      throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
          "Text input has one STRING column, and cannot be read as '%s'. Leave out --schema, or give one such as 'line STRING'.",
          schema.ddl());
    }
    Set<String> detected = new ConcurrentSkipListSet<>();
    List<FileSplit> whole =
        TextFiles.inspectEach(
            files,
            file -> {
              TextFile text = TextFiles.inspect(file, context);
              detected.addAll(text.detected());
              return text.split();
            });
    return new Inspection(schema, whole, List.of(), List.copyOf(detected));
  }

  @Override
  public Set<String> optionNames() {
    return InputOptions.names(List.of(WHOLE_TEXT), Set.of());
  }

  @Override
  public List<FileSplit> split(FileSplit whole, long maxBytes, FormatContext context) {
    return lineEnd(whole.options()).split(whole, maxBytes);
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    Options options = context.options();
    ColumnBatch batch = new ColumnBatch(schema);
    return InputFile.read(
        split,
        context.conf(),
        file ->
            new LineBatchReader(
                file, lineEnd(options), context, batch, line -> append(line, batch)));
  }

  private static LineEnd lineEnd(Options options) {
    return options.get(WHOLE_TEXT) ? LineEnd.NONE : LineEnd.of(options);
  }

  private static @Nullable MalformedRow append(LineReader line, ColumnBatch batch)
      throws IOException {
    int invalid = line.firstInvalidByte();
    if (invalid < line.end()) {
      return line.notUtf8(invalid, "column " + batch.schema().field(0).quotedName());
    }
    ((BytesVector) batch.column(0)).append(line.bytes(), line.start(), line.end() - line.start());
    batch.setSize(batch.size() + 1);
    return null;
  }
}
