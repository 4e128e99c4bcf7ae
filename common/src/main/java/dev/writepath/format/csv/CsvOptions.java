package dev.writepath.format.csv;

import dev.writepath.format.FormatContext;
import dev.writepath.format.value.ValueFormats;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.util.List;
import java.util.Optional;

/**
 * Spark's reader options for CSV.
 *
 * @param header whether each file starts with names; when empty, its first record decides
 * @param nullValue stands for null, as does an unquoted empty field
 * @param emptyValue what a quoted empty field gives in a string column
 */
record CsvOptions(
    CsvDialect dialect,
    ValueFormats formats,
    Optional<Boolean> header,
    String nullValue,
    String emptyValue) {
  private static final Setting<Boolean> HEADER = Setting.flag("header", false);
  private static final Setting<String> NULL_VALUE = Setting.text("nullValue", "");
  private static final Setting<String> EMPTY_VALUE = Setting.text("emptyValue", "");

  /** Options whose values are checked, and change nothing. */
  private static final List<Setting<?>> FIXED =
      List.of(
          Setting.flag("multiLine", true),
          only("mode", "FAILFAST", "because the other modes lose or change rows without a word"),
          only("encoding", "UTF-8", "so convert the files first"),
          only("charset", "UTF-8", "so convert the files first"));

  /**
   * @throws WriteException if an option has a value that it does not take
   */
  static CsvOptions of(FormatContext context) {
    Options options = context.options();
    FIXED.forEach(options::get);
    return new CsvOptions(
        new CsvDialect(options),
        ValueFormats.of(options, context.settings()),
        options.find(HEADER.key()).map(given -> options.get(HEADER)),
        options.get(NULL_VALUE),
        options.get(EMPTY_VALUE));
  }

  private static Setting<String> only(String key, String value, String reason) {
    return new Setting<>(
        key,
        value,
        text -> {
          if (!text.strip().replace("-", "").equalsIgnoreCase(value.replace("-", ""))) {
            throw new IllegalArgumentException("only " + value + ", " + reason);
          }
          return value;
        });
  }
}
