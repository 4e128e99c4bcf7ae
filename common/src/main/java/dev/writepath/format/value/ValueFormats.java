package dev.writepath.format.value;

import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** How the input spells the values that have more than one spelling. */
public final class ValueFormats {
  private static final Setting<String> NAN = Setting.text("nanValue", "NaN");
  private static final Setting<String> POSITIVE_INFINITY = Setting.text("positiveInf", "Inf");
  private static final Setting<String> NEGATIVE_INFINITY = Setting.text("negativeInf", "-Inf");
  private static final Setting<Optional<TimePattern>> DATE = pattern("dateFormat");
  private static final Setting<Optional<TimePattern>> TIMESTAMP = pattern("timestampFormat");
  private static final Setting<Optional<TimePattern>> TIMESTAMP_NTZ = pattern("timestampNTZFormat");

  final String nan;
  final String positiveInfinity;
  final String negativeInfinity;
  final Optional<TimePattern> date;
  final Optional<TimePattern> timestamp;
  final Optional<TimePattern> timestampNtz;
  final ZoneId zone;

  final Spelling spelling;
  private final Options options;

  private ValueFormats(ValueFormats shared, String column) {
    options = shared.options;
    nan = shared.nan;
    positiveInfinity = shared.positiveInfinity;
    negativeInfinity = shared.negativeInfinity;
    date = shared.date;
    timestamp = shared.timestamp;
    timestampNtz = shared.timestampNtz;
    zone = shared.zone;
    spelling = Spelling.of(options, column);
  }

  private ValueFormats(Options options, Settings settings) {
    this.options = options;
    spelling = Spelling.PLAIN;
    nan = options.get(NAN);
    positiveInfinity = options.get(POSITIVE_INFINITY);
    negativeInfinity = options.get(NEGATIVE_INFINITY);
    date = options.get(DATE);
    timestamp = options.get(TIMESTAMP);
    timestampNtz = options.get(TIMESTAMP_NTZ);
    zone = options.timeZone(settings);
  }

  /**
   * Reads Spark's options {@code nanValue}, {@code positiveInf}, {@code negativeInf}, {@code
   * dateFormat}, {@code timestampFormat}, {@code timestampNTZFormat} and {@code timeZone}.
   *
   * @throws WriteException if one has a value that it does not take
   */
  public static ValueFormats of(Options options, Settings settings) {
    return new ValueFormats(options, settings);
  }

  /** These formats, and what the options say of one column alone. */
  public ValueFormats forColumn(String name) {
    return new ValueFormats(this, name);
  }

  /** Words such as {@code NA} that stand for null in a column that is not text. */
  public List<String> nullWords() {
    return spelling.nullWords();
  }

  private static Setting<Optional<TimePattern>> pattern(String key) {
    return new Setting<>(
        key, "", text -> text.isEmpty() ? Optional.empty() : Optional.of(new TimePattern(text)));
  }
}
