package dev.writepath.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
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
 * Spark's reader options for JSON.
 *
 * @param parsers makes parsers of the syntax that the options allow
 */
record JsonInputOptions(
    JsonFactory parsers, ValueFormats formats, int maxRecordSize, Options given) {
  static final Setting<Integer> MAX_COLUMNS = Setting.integer("maxColumns", 20_480, 1);

  static final Setting<Integer> MAX_CELLS_PER_VALUE = Setting.integer("maxCellsPerValue", 256, 1);
  static final Setting<Integer> MAX_NESTING_DEPTH =
      new Setting<>("maxNestingDepth", "1000", JsonInputOptions::parseDepth);

  /** Settled by the driver: Spark writes a time or an interval that is a map's key as its count. */
  static final Setting<Boolean> COUNTS_TIME_KEYS =
      Setting.flag("writepath.json.countsTimeKeys", false);

  /** Jackson keeps an object for each level. */
  private static final int LARGEST_NESTING_DEPTH = 100_000;

  private static final List<Leniency> LENIENCIES =
      List.of(
          new Leniency("allowComments", false, JsonReadFeature.ALLOW_JAVA_COMMENTS),
          new Leniency("allowSingleQuotes", true, JsonReadFeature.ALLOW_SINGLE_QUOTES),
          new Leniency(
              "allowUnquotedFieldNames", false, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES),
          new Leniency(
              "allowNumericLeadingZeros", false, JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS),
          new Leniency("allowNonNumericNumbers", true, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS),
          new Leniency(
              "allowBackslashEscapingAnyCharacter",
              false,
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER),
          new Leniency(
              "allowUnquotedControlChars", false, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS));

  /**
   * @throws WriteException if an option has a value that it does not take
   */
  static JsonInputOptions of(FormatContext context) {
    Options options = context.options();
    InputOptions.check(options);
    options.get(JsonLayout.MULTI_LINE);
    options.get(MAX_COLUMNS);
    options.get(MAX_CELLS_PER_VALUE);
    return new JsonInputOptions(
        parsers(options),
        ValueFormats.of(options, context.settings()),
        options.get(InputOptions.MAX_RECORD_SIZE),
        options);
  }

  /** These options, for a column of the row and all that is nested in it. */
  JsonInputOptions forColumn(String name) {
    return new JsonInputOptions(parsers, formats.forColumn(name), maxRecordSize, given);
  }

  boolean allows(JsonReadFeature feature) {
    return parsers.isEnabled(feature.mappedFeature());
  }

  static Set<String> names() {
    List<Setting<?>> own =
        new ArrayList<>(
            List.of(MAX_NESTING_DEPTH, MAX_COLUMNS, MAX_CELLS_PER_VALUE, JsonLayout.MULTI_LINE));
    LENIENCIES.forEach(leniency -> own.add(leniency.option()));
    return InputOptions.names(own, InputOptions.VALUE_FORMAT_NAMES);
  }

  private static JsonFactory parsers(Options options) {
    // The limit on a record bounds its strings, keys and numbers, which are all read in linear
    // time.
    StreamReadConstraints limits =
        StreamReadConstraints.builder()
            .maxNestingDepth(options.get(MAX_NESTING_DEPTH))
            .maxStringLength(Integer.MAX_VALUE)
            .maxNameLength(Integer.MAX_VALUE)
            .maxNumberLength(Integer.MAX_VALUE)
            .build();
    JsonFactoryBuilder builder =
        new JsonFactoryBuilder()
            .streamReadConstraints(limits)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW);
    LENIENCIES.forEach(
        leniency -> builder.configure(leniency.feature(), options.get(leniency.option())));
    return builder.build();
  }

  private static int parseDepth(String text) {
    int depth = text.strip().matches("\\d{1,9}") ? Integer.parseInt(text.strip()) : 0;
    if (depth < 1 || depth > LARGEST_NESTING_DEPTH) {
      throw new IllegalArgumentException("a whole number from 1 to " + LARGEST_NESTING_DEPTH);
    }
    return depth;
  }

  /** An option that allows something which JSON does not. */
  private record Leniency(Setting<Boolean> option, JsonReadFeature feature) {
    Leniency(String key, boolean byDefault, JsonReadFeature feature) {
      this(Setting.flag(key, byDefault), feature);
    }
  }
}
