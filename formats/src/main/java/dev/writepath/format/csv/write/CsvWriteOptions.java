package dev.writepath.format.csv.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.print.TextOptions;
import dev.writepath.format.value.print.BinaryStyle;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spark's writer options for CSV, whose defaults are not the reader's. Text is held as UTF-8. */
final class CsvWriteOptions {
  /** What Spark makes of a character option that is given empty. Spark writes it like any other. */
  private static final String NUL = "\0";

  private static final Pattern BACKSLASHED = Pattern.compile("(?s)\\\\(.?)");

  private static final Setting<String> SEP =
      new Setting<>("sep", ",", CsvWriteOptions::parseSep)
          .refusedAs(Condition.INVALID_DELIMITER_VALUE);
  private static final Setting<String> DELIMITER =
      new Setting<>("delimiter", ",", SEP.parser(), SEP.refusal());
  private static final Setting<String> LINE_SEP =
      new Setting<>(TextOptions.LINE_SEP.key(), "\n", CsvWriteOptions::parseLineSeparator)
          .refusedAs(Condition.INVALID_LINE_SEPARATOR);
  private static final Setting<String> QUOTE = character("quote", "\"");
  private static final Setting<String> ESCAPE = character("escape", "\\");
  private static final Setting<String> ESCAPE_ESCAPE = character("charToEscapeQuoteEscaping", "");
  private static final Setting<String> COMMENT = character("comment", "");
  private static final Setting<String> NULL_VALUE = Setting.text("nullValue", "");
  private static final Setting<String> EMPTY_VALUE = Setting.text("emptyValue", "\"\"");
  private static final Setting<Boolean> HEADER = Setting.flag("header", false);
  private static final Setting<Boolean> QUOTE_ALL = Setting.flag("quoteAll", false);
  private static final Setting<Boolean> ESCAPE_QUOTES = Setting.flag("escapeQuotes", true);
  private static final Setting<Boolean> ESCAPE_FORMULAS = Setting.flag("escapeFormulas", false);
  private static final Setting<Boolean> TRIM_LEADING =
      Setting.flag("ignoreLeadingWhiteSpace", true);
  private static final Setting<Boolean> TRIM_TRAILING =
      Setting.flag("ignoreTrailingWhiteSpace", true);
  private static final Setting<Boolean> NULL_AS_TEXT =
      Setting.flag("spark.sql.legacy.nullValueWrittenAsQuotedEmptyStringCsv", false);

  static final List<String> NAMES =
      Stream.of(
              SEP,
              DELIMITER,
              QUOTE,
              ESCAPE,
              ESCAPE_ESCAPE,
              COMMENT,
              NULL_VALUE,
              EMPTY_VALUE,
              HEADER,
              QUOTE_ALL,
              ESCAPE_QUOTES,
              ESCAPE_FORMULAS,
              TRIM_LEADING,
              TRIM_TRAILING)
          .map(Setting::key)
          .toList();

  final byte[] delimiter;
  final byte[] lineSeparator;

  /** What a line feed inside quotes becomes: a line separator of two characters replaces it. */
  final byte[] quotedLineFeed;

  final byte[] quote;
  final byte[] escape;

  /** What goes before an escape character inside quotes. May be empty. */
  final byte[] escapeEscape;

  final byte[] comment;
  final byte[] nullValue;
  final byte[] emptyValue;

  /** A field that holds any of these is quoted. */
  final List<byte[]> needQuotes = new ArrayList<>();

  final boolean header;
  final boolean quoteAll;
  final boolean escapeFormulas;
  final boolean trimsLeading;
  final boolean trimsTrailing;

  /** Whether a null is written as if it were the string {@link #nullValue}. */
  final boolean nullAsText;

  final BinaryStyle binaryStyle;

  /** Whether a value is kept, or else refused, where Spark would change it. */
  final boolean lossless;

  /** Whether {@code quote} was given empty, and a field that needs quotes is refused. */
  final boolean refusesQuoting;

  /** Whether there is then no {@code emptyValue} either, whose default is a pair of quotes. */
  final boolean refusesEmptyStrings;

  /** Whether a value spelt like a given {@code nullValue} or {@code emptyValue} is refused. */
  final boolean checksStandIns;

  /** Whether a value of nothing but blanks, which Spark would have trimmed, is quoted. */
  final boolean quotesBlanks;

  /**
   * @throws WriteException if an option has a value that it does not take
   */
  CsvWriteOptions(Options options, Settings settings) {
    lossless = settings.get(Settings.LOSSLESS);
    delimiter = bytes(options.get(options.find(SEP.key()).isPresent() ? SEP : DELIMITER));
    lineSeparator = bytes(options.get(LINE_SEP));
    quotedLineFeed = !lossless && options.get(LINE_SEP).length() == 2 ? lineSeparator : bytes("\n");
    quote = bytes(options.get(QUOTE));
    refusesQuoting = lossless && options.get(QUOTE).equals(NUL);
    refusesEmptyStrings = refusesQuoting && !isGiven(EMPTY_VALUE, options);
    checksStandIns = lossless && (isGiven(NULL_VALUE, options) || isGiven(EMPTY_VALUE, options));
    escape = lossless && options.get(ESCAPE).equals(NUL) ? quote : bytes(options.get(ESCAPE));
    String beforeEscape =
        options.get(options.find(ESCAPE_ESCAPE.key()).isPresent() ? ESCAPE_ESCAPE : ESCAPE);
    escapeEscape = bytes(beforeEscape.replace(NUL, ""));
    boolean hasComment = !options.find(COMMENT.key()).orElse("").isEmpty();
    comment = bytes(hasComment ? options.get(COMMENT) : "#");
    nullValue = bytes(options.get(NULL_VALUE));
    emptyValue = bytes(options.get(EMPTY_VALUE));
    header = options.get(HEADER);
    quoteAll = options.get(QUOTE_ALL);
    escapeFormulas = options.get(ESCAPE_FORMULAS);
    trimsLeading = options.get(TRIM_LEADING) && (!lossless || isGiven(TRIM_LEADING, options));
    trimsTrailing = options.get(TRIM_TRAILING) && (!lossless || isGiven(TRIM_TRAILING, options));
    quotesBlanks =
        lossless
            && !refusesQuoting
            && !isGiven(TRIM_LEADING, options)
            && !isGiven(TRIM_TRAILING, options);
    nullAsText = settings.get(NULL_AS_TEXT);
    binaryStyle = settings.get(BinaryStyle.SETTING);

    needQuotes.add(delimiter);
    String lineEnds = "\r\n" + options.get(LINE_SEP);
    lineEnds.codePoints().distinct().forEach(end -> needQuotes.add(bytes(Character.toString(end))));
    if (options.get(ESCAPE_QUOTES)) {
      needQuotes.add(quote);
    }
  }

  private static boolean isGiven(Setting<?> option, Options options) {
    return options.find(option.key()).isPresent();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static Setting<String> character(String key, String defaultText) {
    return new Setting<>(
        key,
        defaultText,
        text -> {
          if (text.length() > 1) {
            throw new IllegalArgumentException("one character");
          }
          return text.isEmpty() ? NUL : text;
        },
        Optional.of(Condition.OPTION_VALUE_EXCEEDS_ONE_CHARACTER));
  }

  private static String parseSep(String text) {
    String expected =
        "one or more characters, where \\ starts one of \\t \\r \\b \\f \\\" \\' \\\\";
    if (text.isEmpty()) {
      throw new IllegalArgumentException(expected);
    }
    return BACKSLASHED
        .matcher(text)
        .replaceAll(
            match -> {
              if (match.group(1).isEmpty() || !"trbf\"'\\".contains(match.group(1))) {
                throw new IllegalArgumentException(expected);
              }
              return Matcher.quoteReplacement(match.group().translateEscapes());
            });
  }

  private static String parseLineSeparator(String text) {
    if (text.isEmpty() || text.length() > 2) {
      throw new IllegalArgumentException("one or two characters");
    }
    return text;
  }
}
