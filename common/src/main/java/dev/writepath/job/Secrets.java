package dev.writepath.job;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Takes passwords, keys and tokens out of whatever is printed or saved. Thread-safe.
 *
 * <p>A setting is secret by its key, and a part of a URL by its place. A library can quote either
 * in any shape, so the process also {@linkplain #remember remembers} the values that it was given.
 */
public final class Secrets {
  /** What stands in place of a secret. */
  public static final String MASK = "***";

  /** The user's own patterns, which add to ours. Hadoop's is a list, of which any may match. */
  private static final String SPARK_PATTERN = "spark.redaction.regex";

  private static final String HADOOP_PATTERNS = "hadoop.security.sensitive-config-keys";

  /** What the defaults of those two settings cover. */
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i)secret|password|token|access[._]?key|credentials?$|\\.pass$|private\\.key"
              + "|(encryption|session)\\.key$|encryption\\.context|account\\.key|oauth2"
              + "|fs\\.gs\\.(encryption|proxy|auth)|(^|[._-])sas([._-]|$)|connection[._]?string");

  /** Keys that speak of secrets, and hold a class, a file or a number that errors need to name. */
  private static final Pattern ABOUT_A_SECRET =
      Pattern.compile(
          "(?i)[._-](provider|class|impl|binding|file|files|path|enabled?|type|algorithm|endpoint"
              + "|interval|lifetime|use_ip|region)$");

  private static final Pattern FLAG_OR_SMALL_NUMBER = Pattern.compile("(?i)true|false|\\d{1,5}");

  /** A password may hold a slash or an at sign. A port that a path follows is no password. */
  private static final Pattern USER_INFO =
      Pattern.compile("(?<=://)[^/:@\\s\\[]*:(?!\\d+/)([^@\\s]+(?:@[^@/\\s]*)*)(?=@)");

  /**
   * Of a JDBC URL, a connection string or a signed URL, also where that is escaped. Azure's SAS may
   * come without a URL, and so begin with its {@code sig}.
   */
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?i)(?:(?:[?&;]|%3F|%26)(?:sig|[\\w.-]*(?:password|pwd|secret|token|signature|credential"
              + "|delegation|accountkey|accesskey|accesskeyid|googleaccessid))(?:=|%3D)"
              + "|(?<![\\w/.-])sig=(?=[^&\\s]+&))([^&;\\s'\"]+)");

  /** What HTTP clients log of a request, with credentials that we may never have seen. */
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)(?:authorization|x-amz-security-token|-customer-key)(?::|=\\[) ?([^\\r\\n\"]+)");

  /** Masking a shorter value wherever it occurs would garble every message. */
  private static final int SHORTEST_VALUE = 4;

  /** Such as {@code test} or {@code minioadmin}, which names and data may hold by chance. */
  private static final Pattern PLAIN_WORD = Pattern.compile("[a-z]{1,10}");

  /** Each value with where to mask it. Longest first, since one may be a part of another. */
  private static final Map<String, Pattern> VALUES =
      new ConcurrentSkipListMap<>(
          Comparator.comparingInt(String::length).reversed().thenComparing(value -> value));

  private static final Map<String, Pattern> OWN_PATTERNS = new ConcurrentHashMap<>();

  private Secrets() {}

  /** Whether the value of a setting or an option of this name must not be shown. */
  public static boolean isSecret(String key) {
    return (SECRET_KEY.matcher(key).find() && !ABOUT_A_SECRET.matcher(key).find())
        || OWN_PATTERNS.values().stream().anyMatch(pattern -> pattern.matcher(key).find());
  }

  /**
   * Notes the secrets among {@code settings}, which may be a Hadoop configuration, and the patterns
   * that they set. From then on this process masks them in any text.
   */
  public static void remember(Iterable<Map.Entry<String, String>> settings) {
    try {
      addPatterns(settings);
    } finally {
      rememberValues(settings);
    }
  }

  private static void addPatterns(Iterable<Map.Entry<String, String>> settings) {
    for (Map.Entry<String, String> setting : settings) {
      if (setting.getKey().equals(SPARK_PATTERN)) {
        addPattern(setting.getValue());
      } else if (setting.getKey().endsWith(HADOOP_PATTERNS)) {
        List.of(setting.getValue().split("[,\\s]+")).forEach(Secrets::addPattern);
      }
    }
  }

  private static void rememberValues(Iterable<Map.Entry<String, String>> settings) {
    for (Map.Entry<String, String> setting : settings) {
      if (isSecret(setting.getKey())) {
        rememberValue(setting.getValue());
      }
      rememberWithin(setting.getValue());
    }
  }

  /** Notes the secrets of a command line: in words such as {@code KEY=VALUE}, and in URLs. */
  public static void rememberArguments(List<String> words) {
    words.forEach(Secrets::rememberWithin);
    try {
      remember(words.stream().map(Secrets::asSetting).toList());
    } catch (WriteException badPattern) {
      // A bad pattern is reported later, when the command parses its settings.
    }
  }

  /** Notes one secret. */
  public static void rememberValue(String secret) {
    String value = secret.strip();
    if (value.length() >= SHORTEST_VALUE && !FLAG_OR_SMALL_NUMBER.matcher(value).matches()) {
      VALUES.computeIfAbsent(value, Secrets::placesOf);
    }
  }

  /**
   * A mask in a name that merely spells the secret would break a path or a command to replay, and
   * give the secret away to whoever knows the name. Before an at sign it is a login, not a name.
   */
  private static Pattern placesOf(String value) {
    String secret = Pattern.quote(value);
    String notAName =
        PLAIN_WORD.matcher(value).matches()
            // The last character of an escape, as in \n or %3D, is not part of the next word.
            ? "(?:(?<![a-zA-Z])|(?<=\\\\[nrt]|%\\w\\w))(?<!/[\\w.-]{0,63})"
                + secret
                + "(?![a-zA-Z])"
            : "(?<!s3a://)" + secret + "|" + secret + "(?![/\\s'\"]|$)";
    return Pattern.compile(notAName + "|" + secret + "(?=@)");
  }

  /** The text without the secrets that this process remembers, and without those of any URL. */
  public static String redact(String text) {
    String safe = text;
    for (Map.Entry<String, Pattern> value : VALUES.entrySet()) {
      if (safe.contains(value.getKey())) {
        safe = value.getValue().matcher(safe).replaceAll(MASK);
      }
    }
    // Every event passes here, so skip the search unless the text could hold a secret.
    if (safe.indexOf('@') >= 0) {
      safe = USER_INFO.matcher(safe).replaceAll(MASK);
    }
    if (mayHaveParameters(safe)) {
      safe = maskGroup(PARAMETER, safe);
    }
    return safe;
  }

  /** Settings or options to show or save, in their order. */
  public static Map<String, String> redact(Map<String, String> settings) {
    Map<String, String> safe = new LinkedHashMap<>();
    settings.forEach((key, value) -> safe.put(key, isSecret(key) ? MASK : redact(value)));
    return safe;
  }

  /** A command line to show or save. */
  public static List<String> redactArguments(List<String> words) {
    return words.stream().map(Secrets::redactArgument).toList();
  }

  /** As {@link #redact(String)}, for what libraries log: that can quote a request's headers. */
  public static String redactLog(String text) {
    return maskGroup(HEADER, redact(text));
  }

  /** Whether a URL has a password before its host. */
  static boolean hasPassword(String url) {
    return USER_INFO.matcher(url).find();
  }

  private static String redactArgument(String word) {
    Map.Entry<String, String> setting = asSetting(word);
    return isSecret(setting.getKey())
        ? word.substring(0, word.length() - setting.getValue().length()) + MASK
        : redact(word);
  }

  /** Reads {@code K=V}, {@code --conf=K=V} or {@code -DK=V}. Any other word has an empty key. */
  private static Map.Entry<String, String> asSetting(String word) {
    String pair = word.replaceFirst("^--[\\w-]+=(?=[\\w.-]+=)", "");
    int equals = pair.indexOf('=');
    return equals > 0 && pair.substring(0, equals).matches("[\\w.-]+")
        ? Map.entry(pair.substring(0, equals), pair.substring(equals + 1))
        : Map.entry("", word);
  }

  /** A value that is not secret as a whole may be a URL, or a list of JVM options. */
  private static void rememberWithin(String value) {
    if (value.indexOf('@') >= 0) {
      USER_INFO.matcher(value).results().forEach(found -> rememberValue(found.group(1)));
    }
    if (mayHaveParameters(value)) {
      PARAMETER.matcher(value).results().forEach(found -> rememberValue(found.group(1)));
    }
    if (value.contains("-D")) {
      Stream.of(value.split("[\\s'\"]+"))
          .map(Secrets::asSetting)
          .filter(option -> isSecret(option.getKey()))
          .forEach(option -> rememberValue(option.getValue()));
    }
  }

  private static boolean mayHaveParameters(String text) {
    return text.indexOf('?') >= 0
        || text.indexOf(';') >= 0
        || text.indexOf('&') >= 0
        || text.contains("%3");
  }

  private static String maskGroup(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(text.substring(found.start(), found.start(1)) + MASK));
  }

  private static void addPattern(String regex) {
    try {
      if (!regex.isBlank()) {
        OWN_PATTERNS.computeIfAbsent(regex, Pattern::compile);
      }
    } catch (PatternSyntaxException e) {
      throw Condition.INVALID_CONF_VALUE.error(
          e,
          "The pattern '%s' for secret keys is no regular expression: %s. Correct %s or %s.",
          regex,
          e.getDescription(),
          SPARK_PATTERN,
          HADOOP_PATTERNS);
    }
  }
}
