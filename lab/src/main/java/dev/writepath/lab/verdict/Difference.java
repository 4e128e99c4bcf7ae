package dev.writepath.lab.verdict;

import java.util.ArrayList;
import java.util.List;

/** How the rows that a reader sees differ from one state that would be right. */
record Difference(List<Row> missing, List<Row> duplicated, List<Row> unexpected) {
  static Difference between(List<Row> expected, List<Row> seen) {
    List<Row> missing = new ArrayList<>(expected);
    List<Row> duplicated = new ArrayList<>();
    List<Row> unexpected = new ArrayList<>();
    List<Row> surplus = new ArrayList<>();
    for (Row row : seen) {
      if (!missing.remove(row)) {
        surplus.add(row);
      }
    }
    for (Row row : surplus) {
      boolean isCopy = hasId(expected, row) && !hasId(missing, row);
      (isCopy ? duplicated : unexpected).add(row);
    }
    return new Difference(missing, duplicated, unexpected);
  }

  int size() {
    return missing.size() + duplicated.size() + unexpected.size();
  }

  /**
   * Says what is wrong, as in "2 new rows (ids 4, 6) are missing".
   *
   * @param objection why new rows should not be showing
   */
  String describe(String objection) {
    List<String> parts = new ArrayList<>();
    List<Row> misplaced = unexpected.stream().filter(row -> hasId(missing, row)).toList();
    add(parts, without(missing, misplaced), "missing");
    add(parts, misplaced, "in the wrong partition");
    add(parts, duplicated, "duplicated");
    add(parts, without(unexpected, misplaced), "left unreplaced", "showing " + objection);
    return String.join(", and ", parts);
  }

  private static void add(List<String> parts, List<Row> rows, String state) {
    add(parts, rows, state, state);
  }

  private static void add(List<String> parts, List<Row> rows, String ifOld, String ifNew) {
    addKind(parts, rows.stream().filter(Difference::isOld).toList(), "old", ifOld);
    addKind(parts, rows.stream().filter(row -> !isOld(row)).toList(), "new", ifNew);
  }

  private static void addKind(List<String> parts, List<Row> rows, String kind, String state) {
    List<String> ids = rows.stream().map(Row::id).distinct().sorted().map(String::valueOf).toList();
    if (!ids.isEmpty()) {
      String pattern = ids.size() == 1 ? "%s %s row (id %s) is %s" : "%s %s rows (ids %s) are %s";
      parts.add(pattern.formatted(ids.size(), kind, String.join(", ", ids), state));
    }
  }

  private static List<Row> without(List<Row> rows, List<Row> others) {
    return rows.stream().filter(row -> !hasId(others, row)).toList();
  }

  private static boolean isOld(Row row) {
    return hasId(TrialWrite.OLD_ROWS, row);
  }

  private static boolean hasId(List<Row> rows, Row wanted) {
    return rows.stream().anyMatch(row -> row.id() == wanted.id());
  }
}
