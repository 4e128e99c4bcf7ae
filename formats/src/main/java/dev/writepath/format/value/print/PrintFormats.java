package dev.writepath.format.value.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ArrayType;
import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.IntervalType;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.value.IntervalPrinter;
import dev.writepath.format.value.Swar;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.Utf8;
import dev.writepath.format.value.ValueLoss;
import dev.writepath.format.value.ValuePrinter;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** How the output spells the values that have more than one spelling. Immutable. */
public final class PrintFormats {
  private static final String DATE = "dateFormat";
  private static final String TIMESTAMP = "timestampFormat";
  private static final String TIMESTAMP_NTZ = "timestampNTZFormat";
  private static final String UP_TO_FRACTION = "yyyy-MM-dd'T'HH:mm:ss.";
  private static final String MICROSECONDS = "SSSSSS";
  private static final int MICROS_PER_MILLI = 1000;
  private static final long TRUE = Swar.get("true    ".getBytes(UTF_8), 0);
  private static final long FALSE = Swar.get("false   ".getBytes(UTF_8), 0);
  private static final Setting<Locale> LOCALE =
      new Setting<>("locale", "en-US", Locale::forLanguageTag);
  private static final Setting<Boolean> SECONDS_IN_OFFSETS =
      Setting.flag("spark.sql.files.supportSecondOffsetFormat", true);

  /** The options that {@link #of} reads. */
  public static final Set<String> OPTION_NAMES =
      Set.of(DATE, TIMESTAMP, TIMESTAMP_NTZ, LOCALE.key(), "timeZone");

  private final PrintPattern date;
  private final PrintPattern timestamp;
  private final PrintPattern timestampNtz;
  private final ZoneId zone;
  private final boolean plainDecimals;
  private final boolean refusesBadText;

  /** For the types that have one, the pattern of a time that is finer than milliseconds. */
  private final Map<DataType, PrintPattern> finePatterns = new HashMap<>();

  private PrintFormats(
      Options options,
      String fraction,
      String offset,
      ZoneId zone,
      boolean plainDecimals,
      boolean lossless) {
    this.zone = zone;
    this.plainDecimals = plainDecimals;
    refusesBadText = lossless;
    String local = UP_TO_FRACTION + fraction;
    date = pattern(options, DATE, "yyyy-MM-dd", options.get(LOCALE));
    timestamp = pattern(options, TIMESTAMP, local + offset, options.get(LOCALE));
    // Spark does not apply the option locale to this type.
    timestampNtz = pattern(options, TIMESTAMP_NTZ, local, Locale.US);
    if (lossless) {
      // A pattern that the user gave is used for microseconds too.
      String fine = UP_TO_FRACTION + MICROSECONDS;
      finePatterns.put(
          ScalarType.TIMESTAMP, pattern(options, TIMESTAMP, fine + offset, options.get(LOCALE)));
      finePatterns.put(ScalarType.TIMESTAMP_NTZ, pattern(options, TIMESTAMP_NTZ, fine, Locale.US));
    }
  }

  /**
   * Spark's spellings, for the columns of {@code schema}.
   *
   * @throws WriteException if a pattern is not one, or cannot print the columns that it is for
   */
  public static PrintFormats of(StructType schema, Options options, Settings settings) {
    String offset = settings.get(SECONDS_IN_OFFSETS) ? "XXXXX" : "XXX";
    PrintFormats formats =
        new PrintFormats(
            options,
            "SSS",
            offset,
            options.timeZone(settings),
            /* plainDecimals= */ false,
            settings.get(Settings.LOSSLESS));
    formats.tryOut(schema);
    return formats;
  }

  /** Spellings that keep every microsecond, and give no decimal an exponent. */
  public static PrintFormats exact(ZoneId zone) {
    return new PrintFormats(
        Options.NONE,
        MICROSECONDS,
        "XXXXX",
        zone,
        /* plainDecimals= */ true,
        /* lossless= */ false);
  }

  /**
   * A new printer for a scalar type. Bytes come out in Base64. It may throw a {@link ValueLoss}.
   */
  public ValuePrinter printer(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> PrintFormats::printBoolean;
      case BYTE, SHORT, INT, LONG ->
          (vector, row, out) -> out.writeLong(((FixedVector) vector).getLong(row));
      case FLOAT, DOUBLE -> new FloatingPointPrinter(type.kind() == DataType.Kind.FLOAT);
      case DECIMAL -> new DecimalPrinter((DecimalType) type, plainDecimals);
      case STRING -> this::printString;
      case BINARY ->
          (vector, row, out) ->
              out.write(Base64.getEncoder().encode(((BytesVector) vector).getBytes(row)));
      case DATE, TIMESTAMP, TIMESTAMP_NTZ -> timePrinter(type);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> new IntervalPrinter((IntervalType) type);
      case ARRAY, MAP, STRUCT -> throw new IllegalArgumentException(type.sql() + " is no scalar");
    };
  }

  private ValuePrinter timePrinter(DataType type) {
    TimePrinter usual = new TimePrinter(type.kind(), patternOf(type), zone);
    PrintPattern finePattern = finePatterns.get(type);
    if (finePattern == null) {
      return usual;
    }
    TimePrinter fine = new TimePrinter(type.kind(), finePattern, zone);
    return (vector, row, out) -> {
      long micros = ((FixedVector) vector).getLong(row);
      (micros % MICROS_PER_MILLI == 0 ? usual : fine).print(micros, out);
    };
  }

  private static void printBoolean(ColumnVector vector, int row, TextBuffer out) {
    boolean value = ((FixedVector) vector).getBoolean(row);
    out.writeWord(value ? TRUE : FALSE, value ? "true".length() : "false".length());
  }

  private void printString(ColumnVector vector, int row, TextBuffer out) {
    BytesVector strings = (BytesVector) vector;
    if (Utf8.isValid(strings.data(), strings.start(row), strings.start(row + 1))) {
      out.write(strings.data(), strings.start(row), strings.length(row));
    } else if (refusesBadText) {
      throw ValueLoss.notUtf8();
    } else {
      out.writeText(strings.getString(row));
    }
  }

  private PrintPattern patternOf(DataType type) {
    return switch (type.kind()) {
      case DATE -> date;
      case TIMESTAMP -> timestamp;
      default -> timestampNtz;
    };
  }

  /** A pattern that asks a date for its hour fails only in use, and a task is too late for that. */
  private void tryOut(DataType type) {
    switch (type.kind()) {
      case DATE, TIMESTAMP_NTZ -> tryOutPattern(type);
      case ARRAY -> tryOut(((ArrayType) type).element());
      case MAP -> tryOut(((MapType) type).value());
      case STRUCT -> ((StructType) type).fields().forEach(field -> tryOut(field.type()));
      default -> {}
    }
  }

  private void tryOutPattern(DataType type) {
    try {
      new TimePrinter(type.kind(), patternOf(type), zone).print(0, new TextBuffer());
    } catch (DateTimeException e) {
      throw Condition.INVALID_DATETIME_PATTERN.error(
          e,
          "The option %s asks for a part that a %s does not have (%s). Take it out of the pattern.",
          patternOf(type).option(),
          type.sql(),
          e.getMessage());
    }
  }

  private static PrintPattern pattern(Options options, String key, String usual, Locale locale) {
    return PrintPattern.of(key, options.find(key).orElse(usual), locale);
  }
}
