package dev.writepath.format.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.FormatContext;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;

/** The writer options that more than one text format has. */
public final class TextOptions {
  public static final Setting<String> LINE_SEP =
      new Setting<>("lineSep", "\n", TextOptions::parseLineSeparator);

  /** Takes any encoding that Java can write. */
  public static final Setting<Charset> ENCODING =
      new Setting<>("encoding", UTF_8.name(), TextOptions::parseCharset);

  private static final String CHARSET = "charset";

  /** The options for the file as a whole that CSV and JSON both have. */
  public static final List<String> NAMES =
      List.of(OutputCodec.OPTION, LINE_SEP.key(), ENCODING.key(), CHARSET);

  private static final Setting<Boolean> ANY_CHARSET =
      Setting.flag("spark.sql.legacy.javaCharsets", false);
  private static final List<String> STANDARD_CHARSETS =
      List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");

  private TextOptions() {}

  /**
   * The encoding of a CSV or JSON file.
   *
   * @throws WriteException if Spark does not take it
   */
  public static Charset charset(FormatContext context) {
    Options options = context.options();
    String key = options.find(ENCODING.key()).isPresent() ? ENCODING.key() : CHARSET;
    String name = options.find(key).orElse(ENCODING.defaultText());
    if (!STANDARD_CHARSETS.contains(name.toUpperCase(Locale.ROOT))
        && !context.settings().get(ANY_CHARSET)) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "The option %s cannot be '%s': it takes one of %s. Set %s=true for Java's others.",
          key, name, String.join(", ", STANDARD_CHARSETS), ANY_CHARSET.key());
    }
    return options.get(new Setting<>(key, ENCODING.defaultText(), ENCODING.parser()));
  }

  private static Charset parseCharset(String name) {
    String expected = "an encoding such as UTF-8 or ISO-8859-1";
    Charset charset;
    try {
      charset = Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(expected, e);
    }
    if (!charset.canEncode()) {
      throw new IllegalArgumentException(expected);
    }
    return charset;
  }

  private static String parseLineSeparator(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("at least one character");
    }
    return text;
  }
}
