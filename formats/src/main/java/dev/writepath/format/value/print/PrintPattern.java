package dev.writepath.format.value.print;

import dev.writepath.format.value.parse.TimePattern;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One of Spark's datetime patterns, ready for printing.
 *
 * @param option where the user gives it
 */
record PrintPattern(String option, List<String> tokens, DateTimeFormatter formatter) {
  /** Runs of letters that java.time takes and Spark does not. */
  private static final Pattern TOO_LONG = Pattern.compile("([GMLEQq])\\1{4,}|[yu]{7,}");

  /** What Spark 2 took and later releases do not, for which Spark has a condition of its own. */
  private static final Pattern SPARK_2_ONLY = Pattern.compile("[YWwu]|([GMLE])\\1{4}|y{7}");

  /**
   * @throws WriteException if Spark refuses the pattern
   */
  static PrintPattern of(String option, String pattern, Locale locale) {
    try {
      List<String> tokens = TimePattern.tokens(pattern);
      if (tokens.stream().anyMatch(TOO_LONG.asMatchPredicate())) {
        throw new IllegalArgumentException("Spark takes up to 4 letters for a name, 6 for a year");
      }
      return new PrintPattern(
          option, tokens, DateTimeFormatter.ofPattern(String.join("", tokens), locale));
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new WriteException(
          SPARK_2_ONLY.matcher(pattern.replaceAll("'[^']*'", "")).find()
              ? Condition.INCONSISTENT_BEHAVIOR_CROSS_VERSION
              : Condition.INVALID_DATETIME_PATTERN,
          "The option %s cannot be '%s': %s. It takes a pattern such as dd/MM/yyyy HH:mm:ss."
              .formatted(option, pattern, e.getMessage()),
          e);
    }
  }
}
