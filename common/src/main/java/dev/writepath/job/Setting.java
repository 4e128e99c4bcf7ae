package dev.writepath.job;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A named value with a type and a default. Each is declared beside the code that obeys it, and is
 * looked up in {@link Settings} or {@link Options}.
 *
 * @param parser throws an {@link IllegalArgumentException} whose message says what was expected
 * @param refusal Spark's own name for a bad value of this key, if it has one
 */
public record Setting<T>(
    String key, String defaultText, Function<String, T> parser, Optional<Condition> refusal) {
  private static final Pattern AMOUNT = Pattern.compile("(\\d+)\\s*([a-z]*)");

  public Setting(String key, String defaultText, Function<String, T> parser) {
    this(key, defaultText, parser, Optional.empty());
  }

  public Setting<T> refusedAs(Condition condition) {
    return new Setting<>(key, defaultText, parser, Optional.of(condition));
  }

  public static Setting<String> text(String key, String defaultText) {
    return new Setting<>(key, defaultText, text -> text);
  }

  public static Setting<Boolean> flag(String key, boolean byDefault) {
    return new Setting<>(key, Boolean.toString(byDefault), Setting::parseFlag);
  }

  public static Setting<Integer> integer(String key, int byDefault, int least) {
    return new Setting<>(
        key, Integer.toString(byDefault), text -> (int) parseWhole(text, least, Integer.MAX_VALUE));
  }

  public static Setting<Long> count(String key, long byDefault, long least) {
    return new Setting<>(
        key, Long.toString(byDefault), text -> parseWhole(text, least, Long.MAX_VALUE));
  }

  public static Setting<Double> number(String key, double byDefault, double least, double most) {
    return new Setting<>(key, Double.toString(byDefault), text -> parseNumber(text, least, most));
  }

  /** A size such as {@code 128m}. A bare number counts bytes. */
  public static Setting<Long> bytes(String key, String defaultText) {
    return new Setting<>(key, defaultText, Setting::parseBytes);
  }

  /** A time such as {@code 100ms} or {@code 2min}. A bare number counts {@code bareUnit}s. */
  public static Setting<Duration> duration(String key, String defaultText, TimeUnit bareUnit) {
    return new Setting<>(key, defaultText, text -> parseDuration(text, bareUnit));
  }

  /** One of an enum's constants, in any case. */
  public static <E extends Enum<E>> Setting<E> choice(String key, E byDefault) {
    return new Setting<>(
        key, byDefault.name(), text -> parseChoice(text, byDefault.getDeclaringClass()));
  }

  public static long parseBytes(String text) {
    String expected = "a size such as 64k, 128m or 2g";
    Matcher amount = amount(text, expected);
    int shift =
        switch (amount.group(2)) {
          case "", "b" -> 0;
          case "k", "kb" -> 10;
          case "m", "mb" -> 20;
          case "g", "gb" -> 30;
          case "t", "tb" -> 40;
          default -> throw new IllegalArgumentException(expected);
        };
    return parseWhole(amount.group(1), 0, Long.MAX_VALUE >> shift) << shift;
  }

  public static Duration parseDuration(String text, TimeUnit bareUnit) {
    String expected = "a time such as 100ms, 30s, 5min, 2h or 1d";
    Matcher amount = amount(text, expected);
    TimeUnit unit =
        switch (amount.group(2)) {
          case "" -> bareUnit;
          case "us" -> TimeUnit.MICROSECONDS;
          case "ms" -> TimeUnit.MILLISECONDS;
          case "s" -> TimeUnit.SECONDS;
          case "m", "min" -> TimeUnit.MINUTES;
          case "h" -> TimeUnit.HOURS;
          case "d" -> TimeUnit.DAYS;
          default -> throw new IllegalArgumentException(expected);
        };
    return Duration.ofNanos(unit.toNanos(parseWhole(amount.group(1), 0, Long.MAX_VALUE)));
  }

  /** Parses {@code given}, or the default, and blames a bad value on the {@code kind} of name. */
  T parse(@Nullable String given, String kind, Condition condition) {
    try {
      return parser.apply(given == null ? defaultText : given);
    } catch (IllegalArgumentException e) {
      throw new WriteException(
          refusal.orElse(condition),
          "The %s %s cannot be '%s': it takes %s.".formatted(kind, key, given, e.getMessage()),
          e);
    }
  }

  private static Matcher amount(String text, String expected) {
    Matcher amount = AMOUNT.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!amount.matches()) {
      throw new IllegalArgumentException(expected);
    }
    return amount;
  }

  private static boolean parseFlag(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException("true or false");
    };
  }

  private static long parseWhole(String text, long least, long most) {
    String expected = "a whole number from " + least + " to " + most;
    try {
      long value = Long.parseLong(text.strip());
      if (value >= least && value <= most) {
        return value;
      }
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(expected, e);
    }
    throw new IllegalArgumentException(expected);
  }

  private static double parseNumber(String text, double least, double most) {
    String expected = "a number from " + least + " to " + most;
    try {
      double value = Double.parseDouble(text);
      if (value >= least && value <= most) {
        return value;
      }
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(expected, e);
    }
    throw new IllegalArgumentException(expected);
  }

  private static <E extends Enum<E>> E parseChoice(String text, Class<E> type) {
    StringJoiner expected = new StringJoiner(", ", "one of ", "");
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(text.strip())) {
        return constant;
      }
      expected.add(constant.name().toLowerCase(Locale.ROOT));
    }
    throw new IllegalArgumentException(expected.toString());
  }
}
