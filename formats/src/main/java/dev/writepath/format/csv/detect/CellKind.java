package dev.writepath.format.csv.detect;

import java.util.List;
import java.util.regex.Pattern;

/** What a cell looks like. Rougher than inference, since it only has to tell names from values. */
enum CellKind {
  ABSENT("(?i)|na|n/a|#n/a|null|none|nan|\\\\N|-"),
  NUMBER(
      "[-+(]?\\p{Sc}? ?[-+]?[.,]?\\d[\\d.,' \u00A0]*+([eE][-+]?\\d+)?[%)\\p{Sc}]?|[-+]?Infinity"),
  TIME(
      "(\\d{1,4}[-/.]\\d\\d?[-/.]\\d{1,4}|\\d\\d?[- ]\\p{L}{3,9}[- ]\\d{2,4}|\\d\\d?:\\d\\d)([T :].*)?"),
  BOOLEAN("(?i)true|false"),
  IDENTIFIER("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|[\\w.+-]++@[\\w-]++\\.[\\w.-]++"),
  TEXT("(?s).*");

  private static final List<CellKind> IN_ORDER = List.of(ABSENT, TIME, NUMBER, BOOLEAN, IDENTIFIER);
  private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

  private final Pattern spelling;

  CellKind(String spelling) {
    this.spelling = Pattern.compile(spelling);
  }

  static CellKind of(String cell) {
    String text = cell.strip();
    for (CellKind kind : IN_ORDER) {
      if (kind.spelling.matcher(text).matches()) {
        return kind;
      }
    }
    return TEXT;
  }

  static boolean isAbsent(String cell) {
    return ABSENT.spelling.matcher(cell.strip()).matches();
  }

  static boolean isYear(String cell) {
    return YEAR.matcher(cell.strip()).matches();
  }

  boolean isTyped() {
    return this != ABSENT && this != TEXT;
  }
}
