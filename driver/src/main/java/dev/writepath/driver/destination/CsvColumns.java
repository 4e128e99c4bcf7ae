package dev.writepath.driver.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.FileSource;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.csv.CsvFileSource;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The columns and the dialect of CSV files. Most readers go by position, so new files get the
 * columns in the same order.
 *
 * <p>A first line of words above more words may be a header or a row. Only the input's column names
 * settle that, so the files are read both ways.
 *
 * @param firstLine the cells of the newest file's first line, as names
 * @param hasEvidentHeader whether that line is a header, whatever the input
 */
record CsvColumns(
    String delimiter,
    List<String> firstLine,
    boolean hasEvidentHeader,
    InferredTypes byName,
    InferredTypes byPosition)
    implements FileColumns {
  private static final Setting<Boolean> HEADER = Setting.flag("header", false);
  private static final FileSource CSV = Formats.source("csv");

  /**
   * @param files the newest first
   * @param given the options of the write
   */
  static FileColumns read(Path folder, List<FileStatus> files, FormatContext context, Options given)
      throws IOException {
    List<FileStatus> newest = files.subList(0, 1);
    Inspection named;
    try {
      named = inspect(newest, context.with(context.options().with(HEADER.key(), "true")));
    } catch (WriteException e) {
      // A compressed file without rows still has a few bytes.
      if (e.condition() == Condition.UNABLE_TO_INFER_SCHEMA && isBlank(newest.get(0), context)) {
        return files.size() == 1
            ? UNKNOWN
            : read(folder, files.subList(1, files.size()), context, given);
      }
      throw e;
    }
    Options settled = named.files().get(0).options();
    Options dialect = CsvFileSource.withDelimiterOf(settled, context.options());
    InferredTypes byName =
        InferredTypes.ofRows(folder, CSV, files, context.with(dialect.with(HEADER.key(), "true")));
    // Detection takes words above words for a header. A user who says otherwise knows better.
    boolean isDenied =
        given.find(HEADER.key()).isPresent()
            && !given.get(HEADER)
            && byName.schema().fields().stream()
                .allMatch(column -> column.type() == ScalarType.STRING);
    return new CsvColumns(
        CsvFileSource.delimiter(settled),
        named.schema().names(),
        !isDenied && hasHeader(newest, context.with(dialect)),
        byName,
        InferredTypes.ofRows(
            folder, CSV, files, context.with(dialect.with(HEADER.key(), "false"))));
  }

  @Override
  public Options adopt(Options given, StructType input) {
    Options adopted = given;
    boolean header = hasHeader(input);
    if (given.get(HEADER) != header) {
      if (given.find(HEADER.key()).isPresent()) {
        throw Mismatch.of(
            folder(),
            header
                ? "its files have a header. Leave out --option header."
                : "its files have no header with the input's column names. Leave out --option header.");
      }
      adopted = adopted.with(HEADER.key(), "true");
    }
    if (firstLine.size() > 1 && !delimiter.equals(CsvFileSource.delimiter(given))) {
      if (CsvFileSource.hasDelimiter(given)) {
        throw Mismatch.of(
            folder(),
            "its files have the delimiter %s. Leave out --option sep."
                .formatted(Excerpt.of(delimiter)));
      }
      adopted = adopted.with("sep", delimiter);
    }
    return adopted;
  }

  @Override
  public StructType preferredTypes(StructType input) {
    if (hasHeader(input)) {
      return new StructType(byName.schema().fields().stream().filter(byName::isText).toList());
    }
    return new StructType(
        IntStream.range(0, Math.min(input.size(), firstLine.size()))
            .filter(position -> byPosition.isText(byPosition.schema().field(position)))
            .mapToObj(position -> new Field(input.field(position).name(), ScalarType.STRING))
            .toList());
  }

  @Override
  public StructType fit(Incoming input, Consumer<String> warn) {
    return hasHeader(input.schema()) ? fitByName(input, warn) : fitByPosition(input);
  }

  private StructType fitByName(Incoming input, Consumer<String> warn) {
    List<Field> columns = new ArrayList<>();
    List<Field> added = new ArrayList<>(input.schema().fields());
    List<String> missing = new ArrayList<>();
    for (String name : firstLine) {
      Field given = input.find(name).orElse(null);
      if (given != null && added.remove(given)) {
        byName
            .schema()
            .find(name, /* caseSensitive= */ false)
            .ifPresent(held -> byName.check(held, given, input, /* quotesText= */ false));
        columns.add(new Field(name, given.type()));
      } else {
        missing.add(name);
        columns.add(new Field(name, ScalarType.STRING));
      }
    }
    if (!added.isEmpty() && !input.mergeSchema()) {
      String doubt =
          missing.size() == firstLine.size()
              ? " If the files' first line is a row and no header, give --option header=false instead."
              : "";
      throw Mismatch.of(folder(), Mismatch.newColumn(added.get(0).quotedName()) + doubt);
    }
    if (!input.omitsNulls()) {
      missing.forEach(column -> warn.accept(FileColumns.leftNull(folder(), column)));
    }
    columns.addAll(added);
    return new StructType(columns);
  }

  private StructType fitByPosition(Incoming input) {
    int held = firstLine.size();
    int given = input.schema().size();
    if (given < held || (given > held && !input.mergeSchema())) {
      throw Mismatch.of(
          folder(),
          "its files have %d columns and no header, and the input has %d for them. %s"
              .formatted(
                  held,
                  given,
                  given < held
                      ? "Give the input the same columns, in their order."
                      : "To add the last ones, give --option mergeSchema=true."));
    }
    for (int i = 0; i < held; i++) {
      byPosition.check(
          byPosition.schema().field(i), input.schema().field(i), input, /* quotesText= */ false);
    }
    return input.schema();
  }

  private boolean hasHeader(StructType input) {
    long known = firstLine.stream().filter(name -> input.indexOf(name, false).isPresent()).count();
    return hasEvidentHeader || 2 * known >= firstLine.size();
  }

  private Path folder() {
    return byName.folder();
  }

  /** A delimiter that was given is believed if it cuts the line. Otherwise one is looked for. */
  private static Inspection inspect(List<FileStatus> files, FormatContext context)
      throws IOException {
    Inspection found = CSV.inspect(files, Optional.empty(), context);
    if (found.schema().size() > 1 || !CsvFileSource.hasDelimiter(context.options())) {
      return found;
    }
    Options undecided = CsvFileSource.withDelimiterOf(Options.NONE, context.options());
    return CSV.inspect(files, Optional.empty(), context.with(undecided));
  }

  private static boolean hasHeader(List<FileStatus> files, FormatContext context)
      throws IOException {
    try {
      return CSV.inspect(files, Optional.empty(), context).files().get(0).options().get(HEADER);
    } catch (WriteException e) {
      if (e.condition() == Condition.UNABLE_TO_INFER_SCHEMA) {
        return false;
      }
      throw e;
    }
  }

  private static boolean isBlank(FileStatus file, FormatContext context) throws IOException {
    return new String(TextFiles.inspect(file, context).sample(), UTF_8).isBlank();
  }
}
