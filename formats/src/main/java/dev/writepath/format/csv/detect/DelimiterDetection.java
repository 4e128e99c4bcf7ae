package dev.writepath.format.csv.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.writepath.data.StructType;
import dev.writepath.format.csv.detect.CsvSample.Row;
import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.TextFile;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** Finds the delimiter that gives most rows of a sample the same width. */
public final class DelimiterDetection {
  static final String COMMA = ",";

  private static final List<String> DELIMITERS = List.of(COMMA, ";", "\t", "|");
  private static final Pattern NUMBER_WITH_COMMAS =
      Pattern.compile("\\D{0,4}\\d[\\d.,' ]*+([eE][-+]?\\d+)?\\D{0,4}");
  private static final Pattern COMMA_WITHOUT_SPACE = Pattern.compile(",(?! )");

  private DelimiterDetection() {}

  /** The sample as one delimiter cuts it. */
  public record Reading(String delimiter, List<Row> rows, int width) {
    long regularRows() {
      return rows.stream().filter(this::isRegular).count();
    }

    boolean isRegular(Row row) {
      return row.width() == width && !row.hasDefect();
    }

    /** Whether the delimiter is more than a character in some values of a single column. */
    boolean isTable() {
      long regular = regularRows();
      return width > 1
          && (rows.get(0).width() > 1
              || 2 * regular > rows.size()
              || (regular > 1 && isRegular(rows.get(rows.size() - 1)) && followsTitle()));
    }

    /** Lines without the delimiter are a title only above an evident header, or a gap. */
    private boolean followsTitle() {
      List<Row> table = rows.stream().dropWhile(row -> !isRegular(row)).toList();
      return table.get(0).followsGap()
          || rows.get(0).cells().get(0).startsWith("#")
          || FirstLine.of(table) == FirstLine.HEADER
          || FirstLine.of(table) == FirstLine.AMBIGUOUS;
    }

    /** Whether most rows agree, and the delimiter is no punctuation, which a space follows. */
    public boolean isConvincing() {
      List<Row> regular = rows.stream().filter(this::isRegular).toList();
      boolean isPunctuation = regular.stream().allMatch(row -> row.cells().get(1).startsWith(" "));
      return regular.size() > 1
          && (FirstLine.of(regular) == FirstLine.HEADER
              ? 2 * regular.size() >= rows.size()
              : !isPunctuation && 5 * regular.size() >= 4 * rows.size());
    }

    boolean isFlawless() {
      return regularRows() == rows.size();
    }
  }

  /** The delimiters that make a table of the sample, a comma first. */
  public static List<Reading> tables(TextFile file, int skipRows, Options options)
      throws IOException {
    String text = new String(file.sample(), ISO_8859_1);
    List<Reading> readings = new ArrayList<>();
    for (String delimiter : DELIMITERS) {
      if (text.contains(delimiter) && !CsvDialect.hasOtherUse(delimiter, options)) {
        CsvDialect dialect = new CsvDialect(CsvDialect.withDelimiter(options, delimiter));
        List<Row> rows = CsvSample.withoutEmpty(CsvSample.rows(file, skipRows, dialect));
        readings.add(new Reading(delimiter, rows, CsvSample.usualWidth(rows)));
      }
    }
    return readings.stream().filter(Reading::isTable).toList();
  }

  /**
   * The delimiter of the best of {@code tables}, or a comma if there is none.
   *
   * @throws WriteException if two are as good
   */
  static String choose(Path file, List<Reading> tables, Optional<StructType> declared) {
    List<Reading> best = tables;
    if (declared.isPresent()) {
      StructType schema = declared.get();
      best =
          prefer(best, table -> table.rows.stream().anyMatch(row -> FirstLine.names(row, schema)));
      best = prefer(best, table -> table.width == schema.size());
    }
    if (best.size() > 1 && best.get(0).delimiter.equals(COMMA)) {
      best = prefer(best, DelimiterDetection::explainsCommas);
    }
    long most = best.stream().mapToLong(Reading::regularRows).max().orElse(0);
    best = prefer(best, table -> table.regularRows() == most);
    boolean isNamedTsv = file.getName().toLowerCase(Locale.ROOT).contains(".tsv");
    best = prefer(best, table -> isNamedTsv && table.delimiter.equals("\t"));
    if (best.size() > 1) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "Cannot tell the delimiter of %s: %s gives %d columns, and %s gives %d. Name it with"
              + " --input-option sep, such as 'sep=;'.",
          file,
          Excerpt.of(best.get(0).delimiter),
          best.get(0).width,
          Excerpt.of(best.get(1).delimiter),
          best.get(1).width);
    }
    return best.isEmpty() ? COMMA : best.get(0).delimiter;
  }

  /** Whether all commas below the first row are those of numbers and of prose. */
  private static boolean explainsCommas(Reading table) {
    return (table.delimiter.equals(";") || table.delimiter.equals("\t"))
        && table.isRegular(table.rows.get(0))
        && table.rows.size() > 1
        && table.rows.stream()
            .skip(1)
            .flatMap(row -> row.cells().stream())
            .allMatch(
                cell ->
                    !COMMA_WITHOUT_SPACE.matcher(cell).find()
                        || NUMBER_WITH_COMMAS.matcher(cell).matches());
  }

  private static List<Reading> prefer(List<Reading> readings, Predicate<Reading> test) {
    List<Reading> passing = readings.stream().filter(test).toList();
    return passing.isEmpty() ? readings : passing;
  }
}
