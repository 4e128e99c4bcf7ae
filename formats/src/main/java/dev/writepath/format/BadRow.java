package dev.writepath.format;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A row that cannot be read, and why.
 *
 * @param line where it starts, as an editor counts
 * @param column the column at fault, or empty if it is the row as a whole
 * @param text the row as the file has it, without its line end; in UTF-8 unless that is the fault
 */
@SuppressWarnings(
    "ArrayRecordComponent") // Nothing calls equals, so the array's identity does no harm.
public record BadRow(Path file, long line, String column, String reason, byte[] text) {
  /** For a pass that only looks: the write that follows it will save them. */
  public static Optional<Sink> ignoredIf(boolean skipsBadRows) {
    return skipsBadRows ? Optional.of(row -> {}) : Optional.empty();
  }

  /** Takes the rows that a reader skips. Used by one thread. */
  @FunctionalInterface
  public interface Sink {
    void accept(BadRow row) throws IOException;
  }
}
