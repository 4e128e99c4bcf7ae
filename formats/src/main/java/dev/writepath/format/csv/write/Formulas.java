package dev.writepath.format.csv.write;

import dev.writepath.format.value.TextBuffer;
import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text as a formula. */
final class Formulas {
  /** With the full-width forms, which spreadsheets in East Asian locales obey too. */
  private static final String SIGNS = "=+-@＝＋－＠";

  private static final int FULL_WIDTH_LEAD = 0xEF;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++(\\.\\d*+)?|\\.\\d++)([eE][+-]?\\d++)?");

  private Formulas() {}

  /**
   * Puts an apostrophe before a cell that starts as a formula does, unless it is just a number.
   *
   * @param trimsLeading whether the cell is to lose its leading blanks, which the apostrophe would
   *     otherwise protect
   */
  static void escape(TextBuffer cell, boolean trimsLeading) {
    int start = CsvFieldPrinter.skipBlanks(cell.bytes(), cell.size());
    int first = start < cell.size() ? cell.bytes()[start] & 0xFF : ' ';
    if (first != FULL_WIDTH_LEAD && SIGNS.indexOf(first) < 0) {
      return;
    }
    String text = cell.toString();
    if (SIGNS.indexOf(text.charAt(start)) >= 0 && !NUMBER.matcher(text.trim()).matches()) {
      cell.truncate(0);
      cell.write('\'');
      cell.writeText(trimsLeading ? text.substring(start) : text);
    }
  }
}
