package dev.writepath.demo;

import static dev.writepath.text.Amounts.count;

import java.util.Collection;
import java.util.List;

/** Facts of a run, as parts of a sentence. */
final class Words {
  private Words() {}

  /** As in "2 rows (ada, bob)". */
  static String rows(List<String> rows) {
    return rows.isEmpty()
        ? "no rows"
        : "%s (%s)".formatted(count(rows.size(), "row"), String.join(", ", rows));
  }

  /** As in "ada, bob and eve". */
  static String list(Collection<String> items) {
    return String.join(", ", items).replaceFirst(", (?!.*, )", " and ");
  }

  static List<String> without(List<String> items, List<String> others) {
    return items.stream().filter(item -> !others.contains(item)).toList();
  }

  /** A path without most of its UUIDs and time stamps, which only have to be unique. */
  static String shorten(String path) {
    return path.replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{8}", "..")
        .replaceAll("\\d{12,}_\\d{4,}", "..");
  }

  /** The last part of a path, shortened. */
  static String name(String path) {
    return shorten(path.replaceFirst(".*/(?=.)", ""));
  }
}
