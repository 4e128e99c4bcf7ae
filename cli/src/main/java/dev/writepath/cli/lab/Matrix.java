package dev.writepath.cli.lab;

import dev.writepath.cli.console.TextTable;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The fault lab's results for people: a row for each scenario and a column for each protocol. */
final class Matrix {
  /** A sweep can find hundreds of unsafe points of one kind. */
  private static final int REASONS_PER_CELL = 2;

  private static final String LEGEND =
      "In brackets: whether a reader could see a part of a write while it ran (partial), or not (atomic).";

  private final List<String> protocols;
  private final Map<String, List<Result>> rows = new LinkedHashMap<>();

  Matrix(List<Result> results) {
    this.protocols = results.stream().map(Result::protocol).distinct().toList();
    // The numbered points of a sweep, and the seeds, share a row.
    for (Result result : results) {
      String row = result.scenario().replaceFirst("/-?\\d+$", "");
      rows.computeIfAbsent(row, name -> new ArrayList<>()).add(result);
    }
  }

  /** The table, and then why each unsafe cell is unsafe. A single row has every reason. */
  String text() {
    StringJoiner text = new StringJoiner("\n\n").add(table()).add(LEGEND);
    for (List<Result> row : rows.values()) {
      for (String protocol : protocols) {
        List<Result> cell = cell(row, protocol);
        List<Result> told =
            cell.stream()
                .filter(result -> cell.size() == 1 ? isWorthTelling(result) : isUnsafe(result))
                .toList();
        told.stream().limit(REASONS_PER_CELL).map(Matrix::reason).forEach(text::add);
        if (told.size() > REASONS_PER_CELL) {
          text.add(
              "%d more of that kind are unsafe; --json lists them."
                  .formatted(told.size() - REASONS_PER_CELL));
        }
      }
    }
    return text.toString();
  }

  static boolean isUnsafe(Result result) {
    return result.verdict() == Verdict.UNSAFE;
  }

  private boolean isWorthTelling(Result result) {
    return rows.size() == 1 || isUnsafe(result) || result.verdict() == Verdict.NOT_APPLICABLE;
  }

  private String table() {
    List<List<String>> lines = new ArrayList<>();
    lines.add(Stream.concat(Stream.of("scenario"), protocols.stream()).toList());
    rows.forEach(
        (name, row) ->
            lines.add(
                Stream.concat(
                        Stream.of(name), protocols.stream().map(each -> tally(cell(row, each))))
                    .toList()));
    return TextTable.of(lines);
  }

  private static List<Result> cell(List<Result> row, String protocol) {
    return row.stream().filter(result -> result.protocol().equals(protocol)).toList();
  }

  private static String tally(List<Result> cell) {
    Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
    cell.forEach(result -> counts.merge(result.verdict(), 1, Integer::sum));
    StringJoiner text = new StringJoiner(", ").setEmptyValue("-");
    counts.forEach(
        (verdict, count) ->
            text.add(
                (cell.size() == 1 ? "" : count + " ")
                    + (verdict == Verdict.UNSAFE ? "UNSAFE" : verdict.label())));
    return text + isolation(cell);
  }

  /** One point at which a reader could see a part of a write makes the whole cell partial. */
  private static String isolation(List<Result> cell) {
    return cell.stream()
        .filter(result -> result.verdict() != Verdict.NOT_APPLICABLE)
        .map(Result::isolation)
        .max(Comparator.naturalOrder())
        .map(worst -> " (" + worst.label() + ")")
        .orElse("");
  }

  private static String reason(Result result) {
    return "%s, %s: %s\n  %s\n  Replay: %s"
        .formatted(
            result.scenario(),
            result.protocol(),
            result.verdict().label(),
            result.why(),
            result.replay());
  }
}
