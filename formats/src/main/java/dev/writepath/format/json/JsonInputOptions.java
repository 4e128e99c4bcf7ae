package dev.writepath.format.json;

import dev.writepath.format.FormatContext;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spark's reader options for JSON.
 *
 * @param allowed what the syntax has beyond JSON's
 */
record JsonInputOptions(
    Set<Leniency> allowed,
    int maxNestingDepth,
    ValueFormats formats,
    int maxRecordSize,
    Options given) {
  static final Setting<Integer> MAX_COLUMNS = Setting.integer("maxColumns", 20_480, 1);

  static final Setting<Integer> MAX_CELLS_PER_VALUE = Setting.integer("maxCellsPerValue", 256, 1);
  static final Setting<Integer> MAX_NESTING_DEPTH =
      new Setting<>("maxNestingDepth", "1000", JsonInputOptions::parseDepth);

  /** Settled by the driver: Spark writes a time or an interval that is a map's key as its count. */
  static final Setting<Boolean> COUNTS_TIME_KEYS =
      Setting.flag("writepath.json.countsTimeKeys", false);

  /** Set where the columns come from a sample, which any other key shows to be wrong. */
  static final Setting<Boolean> REFUSES_OTHER_KEYS =
      Setting.flag("writepath.json.refusesOtherKeys", false);

  private static final int LARGEST_NESTING_DEPTH = 100_000;

  /**
   * @throws WriteException if an option has a value that it does not take
   */
  static JsonInputOptions of(FormatContext context) {
    Options options = context.options();
    InputOptions.check(options);
    options.get(JsonLayout.MULTI_LINE);
    options.get(MAX_COLUMNS);
    options.get(MAX_CELLS_PER_VALUE);
    Set<Leniency> allowed = EnumSet.allOf(Leniency.class);
    allowed.removeIf(leniency -> !options.get(leniency.option()));
    return new JsonInputOptions(
        allowed,
        options.get(MAX_NESTING_DEPTH),
        ValueFormats.of(options, context.settings()),
        options.get(InputOptions.MAX_RECORD_SIZE),
        options);
  }

  /** These options, for a column of the row and all that is nested in it. */
  JsonInputOptions forColumn(String name) {
    return new JsonInputOptions(
        allowed, maxNestingDepth, formats.forColumn(name), maxRecordSize, given);
  }

  static Set<String> names() {
    List<Setting<?>> own =
        new ArrayList<>(
            List.of(MAX_NESTING_DEPTH, MAX_COLUMNS, MAX_CELLS_PER_VALUE, JsonLayout.MULTI_LINE));
    Stream.of(Leniency.values()).forEach(leniency -> own.add(leniency.option()));
    return InputOptions.names(own, InputOptions.VALUE_FORMAT_NAMES);
  }

  private static int parseDepth(String text) {
    int depth = text.strip().matches("\\d{1,9}") ? Integer.parseInt(text.strip()) : 0;
    if (depth < 1 || depth > LARGEST_NESTING_DEPTH) {
      throw new IllegalArgumentException("a whole number from 1 to " + LARGEST_NESTING_DEPTH);
    }
    return depth;
  }
}
