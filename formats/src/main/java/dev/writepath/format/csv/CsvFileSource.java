package dev.writepath.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.TypeSurvey;
import dev.writepath.format.csv.detect.CsvInspector;
import dev.writepath.format.csv.detect.DelimiterDetection;
import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.csv.dialect.CsvOptions;
import dev.writepath.format.csv.dialect.Preamble;
import dev.writepath.format.csv.scan.RecordFinder;
import dev.writepath.format.infer.ColumnSurvey;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.TextFile;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;

/** Reads CSV files. Unless a schema is declared, it has the columns of all files, as text. */
public final class CsvFileSource implements FileSource {
  /** What the driver tells a split: an offset where a record starts. See {@link RecordFinder}. */
  private static final Setting<Long> KNOWN_START =
      Setting.count("writepath.knownRecordStart", 0, 0);

  /**
   * Executors find their splits' first records themselves, but in the worst case by reading from
   * the last known one. The driver finds one for each run of this many, to keep the work linear.
   */
  private static final int SPLITS_PER_KNOWN_START = 16;

  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context)
      throws IOException {
    // A bad option is refused here, before the job changes anything.
    CsvOptions.of(context);
    declared.ifPresent(schema -> schema.fields().forEach(CsvFileSource::requireFlat));
    return CsvInspector.inspect(files, declared, context);
  }

  /** Whether a file that is not named as CSV starts like a table, and not like prose or a log. */
  public static boolean isDelimited(TextFile file) throws IOException {
    return DelimiterDetection.tables(file, 0, Options.NONE).stream()
        .anyMatch(DelimiterDetection.Reading::isConvincing);
  }

  /** The delimiter under these options of a reader or a writer. */
  public static String delimiter(Options options) {
    return new String(new CsvDialect(withDelimiterOf(options, Options.NONE)).delimiter, UTF_8);
  }

  public static boolean hasDelimiter(Options options) {
    return CsvDialect.hasDelimiter(options);
  }

  /** The {@code others} with the delimiter that {@code source} names, or with none. */
  public static Options withDelimiterOf(Options source, Options others) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(others.asMap());
    for (String name : List.of("sep", "delimiter")) {
      options.compute(name, (key, old) -> source.find(key).orElse(null));
    }
    return Options.of(options);
  }

  @Override
  public Set<String> optionNames() {
    return CsvOptions.names();
  }

  @Override
  public List<FileSplit> split(FileSplit whole, long maxBytes, FormatContext context)
      throws IOException {
    List<FileSplit> pieces = new ArrayList<>(InputFile.split(whole, maxBytes));
    if (pieces.size() <= SPLITS_PER_KNOWN_START) {
      return pieces;
    }
    try (InputFile file = new InputFile(whole, context.conf())) {
      RecordFinder finder = new RecordFinder(file, new CsvDialect(whole.options()));
      long known = Preamble.end(file, whole.options().get(Preamble.SKIP_ROWS));
      for (int first = SPLITS_PER_KNOWN_START;
          first < pieces.size();
          first += SPLITS_PER_KNOWN_START) {
        known = finder.find(known, pieces.get(first).start());
        String start = Long.toString(known);
        pieces
            .subList(first, Math.min(first + SPLITS_PER_KNOWN_START, pieces.size()))
            .replaceAll(piece -> piece.withOption(KNOWN_START.key(), start));
      }
    }
    return pieces;
  }

  @Override
  public Optional<TypeSurvey> newSurvey(
      StructType columns, StructType fixed, FormatContext context) {
    return Optional.of(new ColumnSurvey(this, columns, fixed, context));
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    CsvOptions options = CsvOptions.of(context);
    long knownStart = split.options().get(KNOWN_START);
    return InputFile.read(
        split,
        context.conf(),
        file -> new CsvReader(file, knownStart, schema, options, context.badRows()));
  }

  private static void requireFlat(Field field) {
    if (field.type().isNested()) {
      throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
          "CSV cannot hold the column %s of type %s. Declare it STRING to keep its text.",
          field.quotedName(), field.type().sql());
    }
  }
}
