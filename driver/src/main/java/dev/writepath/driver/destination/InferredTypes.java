package dev.writepath.driver.destination;

import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.TypeSurvey;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The types of columns that are stored as text: in CSV, in JSON, or in the names of partition
 * folders. Every reader infers them anew, so they bind a write only by their kind: a fraction may
 * join whole numbers, and a word may not.
 *
 * @param untyped the columns in which no value was seen
 */
record InferredTypes(Path folder, StructType schema, Set<String> untyped) {
  /** What a column holds, in the words of a message. */
  private enum Kind {
    NUMBERS,
    BOOLEANS,
    DATES,
    ARRAYS,
    OBJECTS,
    TEXT;

    static Kind of(DataType type) {
      return switch (type.kind()) {
        case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL -> NUMBERS;
        case BOOLEAN -> BOOLEANS;
        case DATE, TIMESTAMP, TIMESTAMP_NTZ -> DATES;
        case ARRAY -> ARRAYS;
        case MAP, STRUCT -> OBJECTS;
        case STRING, BINARY, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> TEXT;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Infers from the first rows of each of {@code files}. */
  static InferredTypes ofRows(
      Path folder, FileSource source, List<FileStatus> files, FormatContext context)
      throws IOException {
    Inspection found = source.inspect(files, Optional.empty(), context);
    TypeSurvey survey = source.newSurvey(found.schema(), StructType.of(), context).orElseThrow();
    for (FileSplit file : found.files()) {
      FormatContext own =
          new FormatContext(
              file.options(), context.settings(), context.conf(), BadRow.ignoredIf(true));
      try (BatchReader rows = survey.read(file, own)) {
        rows.next();
      }
    }
    Inspection typed = survey.conclude(found, PreferredTypes.NONE);
    return new InferredTypes(folder, typed.schema(), typed.untyped());
  }

  static boolean isNumber(DataType type) {
    return Kind.of(type) == Kind.NUMBERS;
  }

  /** Whether {@code column} holds text, which an input must then keep as it is spelt. */
  boolean isText(Field column) {
    return column.type() == ScalarType.STRING && hasValues(column);
  }

  boolean hasValues(Field column) {
    return !untyped.contains(column.quotedName());
  }

  /**
   * Refuses values of another kind than the folder's column {@code held} has.
   *
   * @param quotesText whether the folder marks text as such, as JSON does
   */
  void check(Field held, Field given, Incoming input, boolean quotesText) {
    Kind old = Kind.of(held.type());
    Kind added = Kind.of(given.type());
    // A column may be STRING by declaration, or by JSON's quotes, and yet hold only digits.
    boolean mayLookAlike =
        added == Kind.TEXT
            && !(input.inferred().contains(given.name())
                && (quotesText || input.format().equals("csv")));
    if (old != added
        && old != Kind.TEXT
        && !mayLookAlike
        && !input.mergeSchema()
        && !input.untyped().contains(given.quotedName())) {
      throw Mismatch.of(
          folder,
          "its column %s holds %s, and the input's %s holds %s. Correct the input or, to mix the two, give --option mergeSchema=true."
              .formatted(held.quotedName(), old, given.quotedName(), added));
    }
  }
}
