package dev.writepath.format.value.notation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.util.HexFormat;
import java.util.List;

/**
 * How one column spells its values. It travels from the survey to the readers as an option.
 *
 * @param nullWords stand for null; none holds a space
 */
public record Spelling(Notation notation, List<String> nullWords) {
  public static final String OPTION_PREFIX = "writepath.spelling.";
  public static final Spelling PLAIN = new Spelling(Notation.PLAIN, List.of());

  /**
   * The option for a column. The name is in hex, because options ignore case and columns may not.
   */
  public static String optionName(String column) {
    return OPTION_PREFIX + HexFormat.of().formatHex(column.getBytes(UTF_8));
  }

  public String optionValue() {
    return (notation.name() + " " + String.join(" ", nullWords)).strip();
  }

  /** The spelling that {@code options} give a column. */
  public static Spelling of(Options options, String column) {
    return options.get(new Setting<>(optionName(column), PLAIN.optionValue(), Spelling::parse));
  }

  private static Spelling parse(String text) {
    List<String> words = List.of(text.split(" ", -1));
    return new Spelling(Notation.valueOf(words.get(0)), words.subList(1, words.size()));
  }
}
