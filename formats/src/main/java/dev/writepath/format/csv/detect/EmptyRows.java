package dev.writepath.format.csv.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.writepath.format.FileSplit;
import dev.writepath.format.csv.detect.CsvSample.Row;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.TextFile;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Tells the rows of only delimiters that a spreadsheet leaves from rows of nulls. */
final class EmptyRows {
  private static final int TAIL_SIZE = 4 << 10;

  private EmptyRows() {}

  /** Whether a file that is longer than its sample ends in such a row, as far as that is cheap. */
  static boolean endFile(TextFile text, String delimiter, Configuration conf) throws IOException {
    FileSplit whole = text.split();
    if (InputFile.split(whole, Math.max(1, whole.length() / 2)).size() < 2) {
      return false;
    }
    try (InputFile file = new InputFile(whole, conf)) {
      byte[] tail = file.from(Math.max(0, file.length() - TAIL_SIZE)).readAllBytes();
      return new String(tail, ISO_8859_1)
          .lines()
          .filter(line -> !line.isEmpty())
          .reduce((earlier, later) -> later)
          .filter(line -> line.contains(delimiter) && line.replace(delimiter, "").isBlank())
          .isPresent();
    }
  }

  /** A row of nulls is out of place in a table with a column that is otherwise always filled. */
  static boolean areOutOfPlace(List<Row> data, int width) {
    return IntStream.range(0, width)
        .anyMatch(
            position ->
                data.stream()
                    .filter(row -> row.width() == width)
                    .noneMatch(row -> row.cells().get(position).isBlank()));
  }
}
