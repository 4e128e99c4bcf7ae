package dev.writepath.format.lines;

import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The reader options that CSV, JSON and text have in common. */
public final class InputOptions {
  public static final Setting<Integer> MAX_RECORD_SIZE =
      new Setting<>("maxRecordSize", "16m", InputOptions::parseRecordSize);

  /** The options that {@link ValueFormats} reads. */
  public static final Set<String> VALUE_FORMAT_NAMES =
      Set.of(
          "nanValue",
          "positiveInf",
          "negativeInf",
          "dateFormat",
          "timestampFormat",
          "timestampNTZFormat",
          "timeZone");

  /** Empty stands for any of LF, CRLF and CR. */
  public static final Setting<String> LINE_SEP =
      new Setting<>("lineSep", "", InputOptions::unescape);

  private static final int LARGEST_RECORD_SIZE = 512 << 20;

  private static final List<Setting<?>> SHARED =
      List.of(
          MAX_RECORD_SIZE,
          LINE_SEP,
          InputCodec.OPTION,
          InputEncoding.ENCODING,
          InputEncoding.CHARSET,
          only(
              "mode",
              "FAILFAST",
              "because the other modes lose or change rows without a word; --bad-rows saves the bad ones and goes on"));

  private InputOptions() {}

  /**
   * @throws WriteException if a shared option has a value that it does not take
   */
  public static void check(Options options) {
    SHARED.forEach(options::get);
  }

  /** The names of the shared options, of a format's {@code own}, and {@code others}. */
  public static Set<String> names(List<Setting<?>> own, Set<String> others) {
    Set<String> names = new TreeSet<>(others);
    Stream.of(own, SHARED).flatMap(List::stream).forEach(option -> names.add(option.key()));
    return names;
  }

  /** An option of Spark's of which only one value is supported. */
  public static Setting<String> only(String key, String value, String reason) {
    return new Setting<>(
        key,
        value,
        text -> {
          if (!text.strip().replace("-", "").equalsIgnoreCase(value.replace("-", ""))) {
            throw new IllegalArgumentException("only " + value + ", " + reason);
          }
          return value;
        });
  }

  /** Resolves the backslash spellings of characters that are hard to type in a shell. */
  public static String unescape(String text) {
    return Pattern.compile("\\\\(u\\p{XDigit}{4}|[tnrbf\\\\\"'])")
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1).startsWith("u")
                        ? Character.toString(Integer.parseInt(match.group(1).substring(1), 16))
                        : match.group().translateEscapes()));
  }

  private static int parseRecordSize(String text) {
    long size = Setting.parseBytes(text);
    if (size < 1 || size > LARGEST_RECORD_SIZE) {
      throw new IllegalArgumentException("a size from 1 to 512m");
    }
    return (int) size;
  }
}
