package dev.writepath.format.csv.dialect;

import dev.writepath.format.FormatContext;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The reader options for CSV, with what the driver settled for the file.
 *
 * @param skipRows how many lines stand above the table
 * @param header whether the table starts with names
 * @param width how many of the schema's columns a file without a header has, or 0 for all
 * @param skipsEmptyRows whether a row of nothing but delimiters is left out, or a row of nulls
 * @param nullValue stands for null, as does an unquoted empty field
 * @param emptyValue what a quoted empty field gives in a string column
 */
public record CsvOptions(
    CsvDialect dialect,
    ValueFormats formats,
    int skipRows,
    boolean header,
    int width,
    boolean skipsEmptyRows,
    String nullValue,
    String emptyValue) {
  public static final Setting<Integer> WIDTH = Setting.integer("writepath.width", 0, 0);
  public static final Setting<Boolean> SKIP_EMPTY_ROWS = Setting.flag("skipEmptyRows", false);
  public static final Setting<Boolean> HEADER = Setting.flag("header", false);
  private static final Setting<String> NULL_VALUE = Setting.text("nullValue", "");
  private static final Setting<String> EMPTY_VALUE = Setting.text("emptyValue", "");

  /** Checked, and changes nothing. */
  private static final Setting<Boolean> MULTI_LINE = Setting.flag("multiLine", true);

  /**
   * @throws WriteException if an option has a value that it does not take
   */
  public static CsvOptions of(FormatContext context) {
    Options options = context.options();
    InputOptions.check(options);
    options.get(MULTI_LINE);
    return new CsvOptions(
        new CsvDialect(options),
        ValueFormats.of(options, context.settings()),
        options.get(Preamble.SKIP_ROWS),
        options.get(HEADER),
        options.get(WIDTH),
        options.get(SKIP_EMPTY_ROWS),
        options.get(NULL_VALUE),
        options.get(EMPTY_VALUE));
  }

  public static Set<String> names() {
    List<Setting<?>> own = new ArrayList<>(CsvDialect.OPTIONS);
    own.addAll(
        List.of(HEADER, Preamble.SKIP_ROWS, SKIP_EMPTY_ROWS, NULL_VALUE, EMPTY_VALUE, MULTI_LINE));
    return InputOptions.names(own, InputOptions.VALUE_FORMAT_NAMES);
  }
}
