package dev.writepath.format.csv.detect;

import dev.writepath.data.StructType;
import dev.writepath.format.csv.detect.CsvSample.Row;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Finds where a table starts below a title.
 *
 * <p>A line that is taken for a title is lost, so its odd width is not enough: the header below has
 * to be evident, or set apart from it.
 */
final class TitleDetection {
  private static final int MAX_TITLE_ROWS = 32;

  private TitleDetection() {}

  /** How many of {@code rows} stand above the header of a declared schema. */
  static int above(List<Row> rows, StructType schema) {
    for (int index = 0; index < Math.min(rows.size(), MAX_TITLE_ROWS); index++) {
      Row row = rows.get(index);
      if (FirstLine.isHeaderOf(row, schema) && (index == 0 || FirstLine.names(row, schema))) {
        return index;
      }
      if (row.width() == schema.size() && !isPadded(row)) {
        break;
      }
    }
    return 0;
  }

  /**
   * How many of {@code rows} stand above the header.
   *
   * @throws WriteException if the first may as well be a title as a part of the table
   */
  static int above(List<Row> rows, Path file) {
    int width = CsvSample.usualWidth(rows);
    int start = 0;
    while (start < rows.size() && (rows.get(start).width() != width || isPadded(rows.get(start)))) {
      start++;
    }
    if (start == 0 && isSetApartFromAHeader(rows)) {
      throw doubt(file, rows.get(0), rows.get(1));
    }
    if (start == 0 || start == rows.size()) {
      return 0;
    }
    Row first = rows.get(0);
    Row header = rows.get(start);
    List<Row> title = rows.subList(0, start);
    FirstLine kind = FirstLine.of(rows.subList(start, rows.size()));
    boolean isSlight = title.stream().allMatch(row -> row.width() < width || isPadded(row));
    boolean isSetApart = header.followsGap() || title.stream().allMatch(TitleDetection::isRemark);
    boolean mayBeHeader = kind != FirstLine.DATA && FirstLine.hasDistinctNames(header);
    boolean isEvident = kind == FirstLine.HEADER;
    if (start <= MAX_TITLE_ROWS
        && (isSlight ? isEvident || (isSetApart && mayBeHeader) : isEvident && isSetApart)) {
      return start;
    }
    if (first.width() == 1
        ? !first.hasDefect() && isMostly(rows, width)
        : isPadded(first) && mayBeHeader) {
      throw doubt(file, first, header);
    }
    // The reader reports the first row that is not as wide as the first.
    return 0;
  }

  private static boolean isMostly(List<Row> rows, int width) {
    return 2 * rows.stream().filter(row -> row.width() == width).count() >= rows.size();
  }

  /** Whether a first row of full width is followed by a gap, and then by an evident header. */
  private static boolean isSetApartFromAHeader(List<Row> rows) {
    return rows.size() > 2
        && rows.get(1).followsGap()
        && !rows.get(2).followsGap()
        && FirstLine.of(rows.subList(1, rows.size())) == FirstLine.HEADER;
  }

  /** A spreadsheet fills a title's line with delimiters. */
  private static boolean isPadded(Row row) {
    long filled = row.cells().stream().filter(cell -> !cell.isBlank()).count();
    return row.width() > 1
        && !row.cells().get(0).isBlank()
        && row.cells().get(row.width() - 1).isBlank()
        && (filled == 1 || (filled == 2 && row.width() > 3 && !row.cells().get(1).isBlank()));
  }

  private static boolean isRemark(Row row) {
    return row.cells().get(0).startsWith("#");
  }

  private static WriteException doubt(Path file, Row first, Row header) {
    return Condition.UNABLE_TO_INFER_SCHEMA.error(
        "Cannot tell whether line %d of %s, which starts with %s, is a title or a part of the table."
            + " Give --input-option skipRows=%d if the table starts on line %d, or skipRows=0"
            + " if nothing stands above it. If the file has one column, give --input-option sep"
            + " a character that it lacks.",
        first.linesAbove() + 1,
        file,
        Excerpt.of(first.cells().get(0)),
        header.linesAbove(),
        header.linesAbove() + 1);
  }
}
