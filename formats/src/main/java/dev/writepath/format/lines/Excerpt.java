package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.Collectors;

/** Shows a piece of the input in a message: short, in quotes and on one line. */
public final class Excerpt {
  private static final int MAX_CHARACTERS = 60;
  private static final int MAX_BYTES_PER_CHARACTER = 4;

  private Excerpt() {}

  public static String of(byte[] bytes, int from, int to) {
    int length = Math.min(to - from, (MAX_CHARACTERS + 1) * MAX_BYTES_PER_CHARACTER);
    return of(new String(bytes, from, length, UTF_8));
  }

  public static String of(String text) {
    String shown =
        text.codePoints()
            .limit(MAX_CHARACTERS)
            .mapToObj(Excerpt::show)
            .collect(Collectors.joining());
    boolean isCut = text.codePointCount(0, text.length()) > MAX_CHARACTERS;
    return "'" + shown + (isCut ? "...'" : "'");
  }

  private static String show(int character) {
    return switch (character) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          Character.isISOControl(character)
              ? "\\u%04X".formatted(character)
              : Character.toString(character);
    };
  }
}
