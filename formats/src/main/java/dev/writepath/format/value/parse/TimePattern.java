package dev.writepath.format.value.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of Spark's datetime patterns, such as {@code dd/MM/yyyy HH:mm}, read through java.time.
 *
 * <p>Parts that the pattern lacks are those of 1970-01-01 00:00. Parts that the type lacks are
 * dropped, as the user asked for by spelling them out.
 */
public final class TimePattern {
  /** A quoted literal, a run of one letter, or any other character. */
  private static final Pattern TOKEN = Pattern.compile("(?s)(?:'[^']*')+|([A-Za-z])\\1*|.");

  /** Letters that java.time knows and Spark does not. Most count in weeks. */
  private static final String REFUSED_LETTERS = "YWwuecABnNp";

  private final String pattern;
  private final DateTimeFormatter formatter;

  /**
   * @throws IllegalArgumentException saying what was expected, if this is no pattern
   */
  TimePattern(String pattern) {
    this.pattern = pattern;
    try {
      formatter = compile(pattern);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new IllegalArgumentException(
          "a pattern such as dd/MM/yyyy HH:mm:ss (" + e.getMessage() + ")", e);
    }
  }

  ValueParser dates() {
    return new Parser("a date") {
      @Override
      boolean append(TemporalAccessor parts, ColumnVector vector) {
        return DateParser.appendDay(date(parts).toEpochDay(), vector);
      }
    };
  }

  /**
   * @param zone that of text that names none, or null for wall-clock readings, which may name none
   */
  ValueParser timestamps(@Nullable ZoneId zone) {
    return new Parser(zone == null ? "a time without a zone" : "a time") {
      @Override
      boolean append(TemporalAccessor parts, ColumnVector vector) {
        ZoneId named = parts.query(TemporalQueries.zone());
        if (named != null && zone == null) {
          return false;
        }
        ZoneId actual = named != null ? named : zone != null ? zone : ZoneOffset.UTC;
        ZoneOffset offset = parts.query(TemporalQueries.offset());
        LocalDateTime local = date(parts).atTime(time(parts));
        long second = local.atZone(offset != null ? offset : actual).toEpochSecond();
        return TimestampParser.appendTime(second, local.get(ChronoField.MICRO_OF_SECOND), vector);
      }
    };
  }

  /**
   * Cuts one of Spark's patterns into pieces, each of which is a pattern of java.time's.
   *
   * @throws IllegalArgumentException if it has a letter that Spark refuses
   */
  public static List<String> tokens(String pattern) {
    List<String> tokens = TOKEN.matcher(pattern).results().map(token -> token.group()).toList();
    for (String token : tokens) {
      if (REFUSED_LETTERS.indexOf(token.charAt(0)) >= 0) {
        throw new IllegalArgumentException("Spark has no pattern letter " + token.charAt(0));
      }
    }
    // Without an era beside it, a year-of-era would make 44 BC and AD 44 the same.
    boolean hasEra = tokens.stream().anyMatch(token -> token.startsWith("G"));
    return tokens.stream()
        .map(token -> token.startsWith("y") && !hasEra ? token.replace('y', 'u') : token)
        .toList();
  }

  private static DateTimeFormatter compile(String pattern) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    for (String token : tokens(pattern)) {
      if (token.startsWith("S")) {
        builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, token.length(), false);
      } else {
        builder.appendPattern(token);
      }
    }
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  private static LocalDate date(TemporalAccessor parts) {
    LocalDate date = parts.query(TemporalQueries.localDate());
    if (date != null) {
      return date;
    }
    int year = part(parts, ChronoField.YEAR, 1970);
    if (parts.isSupported(ChronoField.DAY_OF_YEAR)) {
      return LocalDate.ofYearDay(year, parts.get(ChronoField.DAY_OF_YEAR));
    }
    int firstMonth = part(parts, IsoFields.QUARTER_OF_YEAR, 1) * 3 - 2;
    return LocalDate.of(
        year,
        part(parts, ChronoField.MONTH_OF_YEAR, firstMonth),
        part(parts, ChronoField.DAY_OF_MONTH, 1));
  }

  private static LocalTime time(TemporalAccessor parts) {
    LocalTime time = parts.query(TemporalQueries.localTime());
    if (time != null) {
      return time;
    }
    int hour =
        part(parts, ChronoField.AMPM_OF_DAY, 0) * 12 + part(parts, ChronoField.HOUR_OF_AMPM, 0);
    return LocalTime.of(
        part(parts, ChronoField.HOUR_OF_DAY, hour),
        part(parts, ChronoField.MINUTE_OF_HOUR, 0),
        part(parts, ChronoField.SECOND_OF_MINUTE, 0),
        part(parts, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int part(TemporalAccessor parts, TemporalField field, int missing) {
    return parts.isSupported(field) ? parts.get(field) : missing;
  }

  private abstract class Parser extends ValueParser {
    private final String noun;

    Parser(String noun) {
      this.noun = noun;
    }

    abstract boolean append(TemporalAccessor parts, ColumnVector vector);

    @Override
    public boolean append(byte[] text, int from, int to, ColumnVector vector) {
      try {
        return append(formatter.parse(new String(text, from, to - from, UTF_8)), vector);
      } catch (DateTimeException e) {
        return false;
      }
    }

    @Override
    public String expected() {
      return noun + " in the pattern " + pattern;
    }
  }
}
