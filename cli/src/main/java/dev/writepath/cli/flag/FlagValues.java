package dev.writepath.cli.flag;

import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Parses the values of flags that have a unit. */
public final class FlagValues {
  private FlagValues() {}

  /** A time, in seconds if it has no unit. */
  public static Duration duration(String flag, String text) {
    return parse(flag, text, time -> Setting.parseDuration(time, TimeUnit.SECONDS));
  }

  /** Refuses {@code text} by its flag's name if {@code parser} throws what it takes instead. */
  public static <T> T parse(String flag, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw Condition.INVALID_ARGUMENT.error(
          e, "%s cannot be '%s': it takes %s.", flag, text, e.getMessage());
    }
  }
}
