package dev.writepath.format.csv.detect;

import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.DeclaredColumns;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.csv.dialect.ColumnNames;
import dev.writepath.format.csv.dialect.CsvOptions;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Puts together what the files say of themselves: their headers, and the columns of all. */
public final class CsvInspector {
  /** Thousands of files may each have the same flaw. */
  private static final int MAX_WARNINGS = 10;

  private final Optional<StructType> declared;
  private final boolean isHeaderGiven;
  private final Set<String> detected = new LinkedHashSet<>();
  private final List<String> warnings = new ArrayList<>();
  private final Set<List<String>> seenHeaders = new LinkedHashSet<>();
  private final Set<String> seenNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Field> columns = new ArrayList<>();

  /** A file with a header and one without, as far as there are any. */
  private final Map<Boolean, Path> examples = new HashMap<>();

  private CsvInspector(Optional<StructType> declared, Options options) {
    this.declared = declared;
    isHeaderGiven = options.find(CsvOptions.HEADER.key()).isPresent();
  }

  public static Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context)
      throws IOException {
    List<DetectedCsv> found =
        TextFiles.inspectEach(files, file -> CsvFileDetection.of(file, declared, context));
    Set<List<String>> headers = evidentHeaders(found);
    CsvInspector inspector = new CsvInspector(declared, context.options());
    List<FileSplit> splits = new ArrayList<>();
    for (DetectedCsv file : found) {
      splits.add(inspector.add(file, inspector.hasHeader(file, headers), found.size() == 1));
    }
    return new Inspection(
        declared.orElseGet(() -> inspector.schema(splits)),
        splits,
        inspector.firstWarnings(),
        List.copyOf(inspector.detected),
        Set.of(),
        declared.flatMap(schema -> inspector.absence(schema, splits)));
  }

  /** First lines that are evidently a header in some file, or stand out at the top of several. */
  private static Set<List<String>> evidentHeaders(List<DetectedCsv> files) {
    Set<List<String>> headers = new HashSet<>();
    List<DetectedCsv> filled = files.stream().filter(file -> !file.firstCells().isEmpty()).toList();
    filled.stream()
        .filter(file -> file.firstLine() == FirstLine.HEADER)
        .forEach(file -> headers.add(file.firstCells()));
    if (filled.size() > 1
        && filled.stream().map(DetectedCsv::firstCells).distinct().count() == 1
        && filled.stream().allMatch(file -> file.firstLine() != FirstLine.DATA)
        && filled.stream().anyMatch(DetectedCsv::isUnlikeRest)) {
      headers.add(filled.get(0).firstCells());
    }
    return headers;
  }

  private boolean hasHeader(DetectedCsv file, Set<List<String>> evidentHeaders) {
    if (evidentHeaders.contains(file.firstCells())) {
      return true;
    }
    if (file.firstLine() == FirstLine.DATA || TextFiles.isSparkOutput(file.split().path())) {
      return false;
    }
    if (file.firstLine() == FirstLine.AMBIGUOUS) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "Cannot tell whether the first line of %s, %s, is a header: it is like the rows below in"
              + " some columns and not in others. Give --input-option header=true if it holds"
              + " names, or header=false if it is a row.",
          file.split().path(), Excerpt.of(String.join(", ", file.firstCells())));
    }
    return true;
  }

  private FileSplit add(DetectedCsv file, boolean hasHeader, boolean isAlone) {
    FileSplit whole = file.split();
    detected.addAll(file.detected());
    warnings.addAll(file.warnings());
    List<String> cells = file.firstCells();
    if (cells.isEmpty()) {
      return whole;
    }
    if (!isHeaderGiven) {
      detected.add(hasHeader ? "header" : "no header");
    }
    // Several files would show a header by all starting with it.
    if (isAlone && !hasHeader && file.firstLine() != FirstLine.DATA && file.isUnlikeRest()) {
      warnings.add(
          ("The first line of %s is read as a row, since Spark's files have no header by default."
                  + " Give --input-option header=true if it holds names.")
              .formatted(whole.path()));
    }
    examples.putIfAbsent(hasHeader, whole.path());
    Options options = whole.options().with(CsvOptions.HEADER.key(), Boolean.toString(hasHeader));
    if (declared.isEmpty() && !hasHeader) {
      addColumns(ColumnNames.byPosition(cells.size()));
      options = options.with(CsvOptions.WIDTH.key(), Integer.toString(cells.size()));
    } else if (hasHeader && seenHeaders.add(cells)) {
      declared.ifPresentOrElse(
          schema -> checkHeader(whole.path(), cells, schema), () -> addHeader(whole.path(), cells));
    }
    return new FileSplit(whole.path(), whole.fileLength(), 0, whole.length(), options);
  }

  private void addHeader(Path file, List<String> cells) {
    List<String> names = ColumnNames.unique(cells);
    addColumns(names);
    List<String> renamed =
        IntStream.range(0, names.size())
            .filter(position -> !names.get(position).equals(cells.get(position).strip()))
            .mapToObj(
                position -> "column %d is named %s".formatted(position + 1, names.get(position)))
            .toList();
    if (!renamed.isEmpty()) {
      warnings.add(
          "The header of %s has repeated or empty names, so %s."
              .formatted(file, String.join(", ", abridge(renamed))));
    }
  }

  private void checkHeader(Path file, List<String> cells, StructType schema) {
    List<Integer> matches = ColumnNames.match(cells, schema);
    if (!matches.contains(-1) && cells.size() < schema.size()) {
      List<String> missing =
          IntStream.range(0, schema.size())
              .filter(column -> !matches.contains(column))
              .mapToObj(column -> schema.field(column).quotedName())
              .toList();
      warnings.add(
          "The header of %s lacks %s, which its rows leave null."
              .formatted(file, String.join(", ", abridge(missing))));
    } else if (matches.contains(-1) && !isHeaderGiven) {
      warnings.add(
          ("The first line of %s is taken for a header, though --schema has no column %s. Columns are"
                  + " matched by position. Give --input-option header=false if it is a row.")
              .formatted(file, Excerpt.of(cells.get(matches.indexOf(-1)))));
    }
  }

  /** A file that is read by position has every column. */
  private Optional<String> absence(StructType schema, List<FileSplit> files) {
    if (seenHeaders.isEmpty() || examples.containsKey(false)) {
      return Optional.empty();
    }
    DeclaredColumns found = new DeclaredColumns(schema, /* caseSensitive= */ true);
    for (List<String> header : seenHeaders) {
      List<Integer> matches = ColumnNames.match(header, schema);
      if (matches.contains(-1)) {
        return Optional.empty();
      }
      found.add(new StructType(matches.stream().map(schema::field).toList()));
    }
    return found.toInspection(files, List.of()).absence();
  }

  private void addColumns(List<String> names) {
    for (String name : names) {
      if (seenNames.add(name)) {
        columns.add(new Field(name, ScalarType.STRING));
      }
    }
  }

  private StructType schema(List<FileSplit> files) {
    if (examples.size() > 1) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "%s seems to have a header and %s none, so their columns cannot be matched. Give"
              + " --input-option header=true or header=false, or name the columns with --schema.",
          examples.get(true), examples.get(false));
    }
    if (columns.isEmpty()) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "The CSV input%s is empty, so its columns are unknown. Give them with --schema, such as"
              + " --schema 'id BIGINT, name STRING'.",
          TextFiles.names(files));
    }
    return new StructType(columns);
  }

  private List<String> firstWarnings() {
    if (warnings.size() <= MAX_WARNINGS) {
      return warnings;
    }
    String rest = "There are %d more warnings about the input's files.";
    return Stream.concat(
            warnings.stream().limit(MAX_WARNINGS),
            Stream.of(rest.formatted(warnings.size() - MAX_WARNINGS)))
        .toList();
  }

  private static List<String> abridge(List<String> items) {
    return items.size() <= MAX_WARNINGS
        ? items
        : Stream.concat(items.stream().limit(MAX_WARNINGS), Stream.of("and so on")).toList();
  }
}
