package dev.writepath.format.lines;

import dev.writepath.format.BadRow;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/**
 * A row that cannot be read: where it is, and why.
 *
 * @param place a line, as {@link #place} words it
 * @param column such as "column price", or empty where the row as a whole is at fault
 * @param problem the cause and the remedy, to follow a colon
 */
public record MalformedRow(Path file, String place, String column, String problem) {
  /**
   * Names a place in a row by its line, as an editor counts.
   *
   * @param rowStart the offset of the row in {@code file}
   * @param breaksInRow how many line breaks the row has before the place
   * @param hasOwnSeparator whether rows end in something else than the lines do
   */
  public static String place(
      InputFile file, long rowStart, long breaksInRow, boolean hasOwnSeparator) throws IOException {
    long first = file.lineAt(rowStart);
    long line = first + breaksInRow;
    if (hasOwnSeparator) {
      return "line %d (in the row that starts at byte %d)".formatted(line, rowStart);
    }
    return line == first
        ? "line " + line
        : "line %d (in the row that starts on line %d)".formatted(line, first);
  }

  /**
   * The row to set aside, where the job goes on without it.
   *
   * @param line where it starts
   */
  public BadRow toBadRow(long line, byte[] text) {
    String prefix = "column ";
    String name = column.startsWith(prefix) ? column.substring(prefix.length()) : "";
    return new BadRow(file, line, name, problem, text);
  }

  /** The error that fails the job. */
  public WriteException toException() {
    return Condition.MALFORMED_RECORD_IN_PARSING.error(
        "Cannot read %s, %s%s: %s", file, place, column.isEmpty() ? "" : ", " + column, problem);
  }
}
