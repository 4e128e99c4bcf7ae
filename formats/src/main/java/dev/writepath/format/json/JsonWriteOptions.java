package dev.writepath.format.json;

import dev.writepath.data.StructType;
import dev.writepath.format.FormatContext;
import dev.writepath.format.print.TextOptions;
import dev.writepath.format.value.print.PrintFormats;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.time.ZoneId;
import java.util.List;

/**
 * Spark's writer options for JSON.
 *
 * @param countsTimeKeys whether a date or a timestamp that is a map's key shows as Spark's count of
 *     days or microseconds
 */
record JsonWriteOptions(
    PrintFormats formats,
    String lineSeparator,
    boolean ignoreNullFields,
    boolean pretty,
    boolean sortKeys,
    boolean asciiOnly,
    boolean countsTimeKeys) {
  private static final Setting<Boolean> IGNORE_NULLS = Setting.flag("ignoreNullFields", true);
  private static final Setting<Boolean> SESSION_IGNORES_NULLS =
      Setting.flag("spark.sql.jsonGenerator.ignoreNullFields", true);
  private static final Setting<Boolean> PRETTY = Setting.flag("pretty", false);
  private static final Setting<Boolean> SORT_KEYS = Setting.flag("sortKeys", false);
  private static final Setting<Boolean> ASCII_ONLY =
      Setting.flag("writeNonAsciiCharacterAsCodePoint", false);

  static final List<String> NAMES =
      List.of(IGNORE_NULLS.key(), PRETTY.key(), SORT_KEYS.key(), ASCII_ONLY.key());

  /**
   * @throws WriteException if an option has a value that it does not take
   */
  static JsonWriteOptions of(StructType schema, FormatContext context) {
    Options options = context.options();
    return new JsonWriteOptions(
        PrintFormats.of(schema, options, context.settings()),
        options.get(TextOptions.LINE_SEP),
        options.get(IGNORE_NULLS, context.settings(), SESSION_IGNORES_NULLS),
        options.get(PRETTY),
        options.get(SORT_KEYS),
        options.get(ASCII_ONLY),
        /* countsTimeKeys= */ true);
  }

  /** Options that leave nothing out. */
  static JsonWriteOptions exact(ZoneId zone) {
    return compact(PrintFormats.exact(zone), "\n");
  }

  /** Options for a map's key that is itself an array, a map or a struct. */
  JsonWriteOptions forNestedKey() {
    return compact(formats, "");
  }

  private static JsonWriteOptions compact(PrintFormats formats, String lineSeparator) {
    return new JsonWriteOptions(
        formats,
        lineSeparator,
        /* ignoreNullFields= */ false,
        /* pretty= */ false,
        /* sortKeys= */ false,
        /* asciiOnly= */ false,
        /* countsTimeKeys= */ false);
  }
}
