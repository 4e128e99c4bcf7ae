package dev.writepath.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.value.FolderNames;
import dev.writepath.format.value.Utf8;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.store.Folders;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names partition folders, such as {@code year=2024/city=New York}. */
public final class PartitionFolders {
  /** Stands for both null and the empty string. */
  public static final String DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private static final int SHOWN_CODE_POINTS = 40;
  private static final Pattern ESCAPE = Pattern.compile("(?:%\\p{XDigit}{2})++");

  private PartitionFolders() {}

  /**
   * The folder of one partition under the output, with a level per column.
   *
   * @param values as {@link PartitionValues#text} gives them
   * @throws WriteException if a value cannot be part of a folder's name
   */
  public static String path(List<String> columns, List<? extends @Nullable String> values) {
    StringJoiner path = new StringJoiner("/");
    for (int i = 0; i < columns.size(); i++) {
      path.add(name(columns.get(i), values.get(i)));
    }
    return path.toString();
  }

  /**
   * The folder of a table's partition, spelt as Iceberg spells it. Only people read these names, so
   * a long one is cut short, and two partitions may share one.
   */
  public static String pathInTable(List<String> columns, List<? extends @Nullable String> values) {
    StringJoiner path = new StringJoiner("/");
    for (int i = 0; i < columns.size(); i++) {
      String name =
          URLEncoder.encode(columns.get(i), UTF_8)
              + "="
              + URLEncoder.encode(String.valueOf(values.get(i)), UTF_8);
      path.add(name.substring(0, Math.min(name.length(), FolderNames.LONGEST_BYTES)));
    }
    return path.toString();
  }

  /** The text behind part of a folder's name. A percent sign without two hex digits is itself. */
  public static String unescape(String text) {
    return ESCAPE.matcher(text).replaceAll(run -> Matcher.quoteReplacement(decode(run.group())));
  }

  /**
   * Spark escapes only ASCII. pyarrow and DuckDB escape each UTF-8 byte of other characters too.
   */
  private static String decode(String escapes) {
    byte[] bytes = HexFormat.of().withPrefix("%").parseHex(escapes);
    return new String(bytes, Utf8.isValid(bytes, 0, bytes.length) ? UTF_8 : ISO_8859_1);
  }

  private static String name(String column, @Nullable String value) {
    String text = value == null || value.isEmpty() ? DEFAULT_PARTITION : value;
    if (text.endsWith(Folders.BEING_COPIED)) {
      throw invalid(column, text, "readers skip a name that ends so");
    }
    Optional<String> problem = FolderNames.problem(column, text);
    if (problem.isPresent()) {
      throw invalid(column, text, problem.get());
    }
    return FolderNames.name(column, text);
  }

  private static WriteException invalid(String column, String value, String reason) {
    String shown =
        value.codePointCount(0, value.length()) <= SHOWN_CODE_POINTS
            ? value
            : value.substring(0, value.offsetByCodePoints(0, SHOWN_CODE_POINTS)) + "...";
    return Condition.INVALID_PARTITION_VALUE.error(
        "Cannot partition by the column %s, which holds '%s': %s. Correct the value, or partition"
            + " by another column.",
        column, FolderNames.escape(shown), reason);
  }
}
