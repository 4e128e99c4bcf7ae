package dev.writepath.cli.flag;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads flags that list columns, such as {@code day(at),bucket(16, id),`net, EUR`}. */
public final class ColumnLists {
  private static final Pattern ITEM = Pattern.compile("(?:`[^`]*+`|\\([^()]*+\\)|[^,])++");

  private ColumnLists() {}

  /** The items of every value, cut at the commas outside parentheses and backquotes. */
  public static List<String> names(List<String> values) {
    return items(values).stream().map(ColumnLists::unquote).toList();
  }

  static List<String> items(List<String> values) {
    List<String> items = new ArrayList<>();
    for (String value : values) {
      List<String> found = ITEM.matcher(value).results().map(MatchResult::group).toList();
      items.addAll(found.isEmpty() ? List.of(value) : found);
    }
    return items;
  }

  static String unquote(String item) {
    return item.strip().replaceFirst("(?s)^`(.*)`$", "$1");
  }
}
