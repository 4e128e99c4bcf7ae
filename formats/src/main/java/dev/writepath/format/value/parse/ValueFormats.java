package dev.writepath.format.value.parse;

import dev.writepath.data.DataType;
import dev.writepath.format.value.NonFiniteNames;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Spelling;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** How the input spells the values that have more than one spelling. */
public final class ValueFormats {
  /**
   * With a partition column's name after it, the option that holds that name as folders have it.
   */
  public static final String FOLDER_NAME_PREFIX = "writepath.folderName.";

  /** With a column's name after it, the option by which it refuses values that it would change. */
  public static final String LOSSLESS_PREFIX = "writepath.lossless.";

  private static final Setting<String> NAN = Setting.text("nanValue", "NaN");
  private static final Setting<String> POSITIVE_INFINITY = Setting.text("positiveInf", "Inf");
  private static final Setting<String> NEGATIVE_INFINITY = Setting.text("negativeInf", "-Inf");
  private static final Setting<Optional<TimePattern>> DATE = pattern("dateFormat");
  private static final Setting<Optional<TimePattern>> TIMESTAMP = pattern("timestampFormat");
  private static final Setting<Optional<TimePattern>> TIMESTAMP_NTZ = pattern("timestampNTZFormat");

  final NonFiniteNames nonFinite;
  final Optional<TimePattern> date;
  final Optional<TimePattern> timestamp;
  final Optional<TimePattern> timestampNtz;
  final ZoneId zone;

  final Spelling spelling;

  /** How partition folders spell the column's name, if its values name folders. */
  final Optional<String> folderColumn;

  private final boolean lossless;
  private final Options options;

  private ValueFormats(ValueFormats shared, String column) {
    options = shared.options;
    nonFinite = shared.nonFinite;
    date = shared.date;
    timestamp = shared.timestamp;
    timestampNtz = shared.timestampNtz;
    zone = shared.zone;
    spelling = Spelling.of(options, column);
    folderColumn = options.find(FOLDER_NAME_PREFIX + column);
    lossless = options.find(LOSSLESS_PREFIX + column).isPresent();
  }

  private ValueFormats(Options options, Settings settings) {
    this.options = options;
    spelling = Spelling.PLAIN;
    folderColumn = Optional.empty();
    lossless = false;
    nonFinite =
        new NonFiniteNames(
            options.get(NAN), options.get(POSITIVE_INFINITY), options.get(NEGATIVE_INFINITY));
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

  /** Whether this column's values name partition folders, which not every text can. */
  public boolean namesFolders() {
    return folderColumn.isPresent();
  }

  /** Whether this column takes only values from which inference could have given it its type. */
  public boolean isLossless() {
    return lossless;
  }

  public Notation notation() {
    return spelling.notation();
  }

  /** Words such as {@code NA} that stand for null in a column that is not text. */
  public List<String> nullWords() {
    return spelling.nullWords();
  }

  public NonFiniteNames nonFinite() {
    return nonFinite;
  }

  /** Whether the user gave a pattern for the values of {@code type}. */
  public boolean hasPattern(DataType type) {
    return switch (type.kind()) {
      case DATE -> date.isPresent();
      case TIMESTAMP -> timestamp.isPresent();
      case TIMESTAMP_NTZ -> timestampNtz.isPresent();
      default -> false;
    };
  }

  private static Setting<Optional<TimePattern>> pattern(String key) {
    return new Setting<>(
        key, "", text -> text.isEmpty() ? Optional.empty() : Optional.of(new TimePattern(text)));
  }
}
