package dev.writepath.format.csv;

import dev.writepath.format.FormatContext;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.value.ValueFormats;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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

  /** Checked, and changes nothing. */
  private static final Setting<Boolean> MULTI_LINE = Setting.flag("multiLine", true);

  /**
   * @throws WriteException if an option has a value that it does not take
   */
  static CsvOptions of(FormatContext context) {
    Options options = context.options();
    InputOptions.check(options);
    options.get(MULTI_LINE);
    return new CsvOptions(
        new CsvDialect(options),
        ValueFormats.of(options, context.settings()),
        options.find(HEADER.key()).map(given -> options.get(HEADER)),
        options.get(NULL_VALUE),
        options.get(EMPTY_VALUE));
  }

  static Set<String> names() {
    List<Setting<?>> own = new ArrayList<>(CsvDialect.OPTIONS);
    own.addAll(List.of(HEADER, NULL_VALUE, EMPTY_VALUE, MULTI_LINE));
    return InputOptions.names(own, InputOptions.VALUE_FORMAT_NAMES);
  }
}
