package dev.writepath.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The keys of {@code log4j2.properties} and {@code log4j.properties}. A key's prefix, not its file,
 * tells its syntax, since recipes for Spark put either kind of line into either file.
 */
public final class LoggingFiles {
  static final String LOG4J2_FILE = "log4j2.configurationFile";

  /** The system properties that name the files. The later file's keys win. */
  public static final List<String> PROPERTIES =
      List.of(LOG4J2_FILE, "writepath.log4j1.configurationFile");

  private static final String LOG4J1_PREFIX = "log4j.";

  private final Properties values = new Properties();
  private final Map<String, String> fileByKey = new TreeMap<>();
  private final Map<String, String> warnings = new TreeMap<>();

  LoggingFiles(List<String> files) {
    for (String file : files) {
      Properties read = new Properties();
      try {
        // Properties would take a byte order mark for the start of the first key.
        String text = new String(Files.readAllBytes(Path.of(file)), UTF_8);
        read.load(new StringReader(text.replace("\uFEFF", "")));
        for (String key : read.stringPropertyNames()) {
          values.setProperty(key, read.getProperty(key).strip());
          fileByKey.put(key, file);
        }
      } catch (IOException | IllegalArgumentException e) {
        warn(file, "it cannot be read (%s)".formatted(e));
      }
    }
  }

  /** False in any doubt, which costs only time. */
  boolean logNothing() {
    return values.isEmpty()
        || (values.getProperty("rootLogger.level", "").equalsIgnoreCase("off")
            && fileByKey.keySet().stream()
                .allMatch(key -> key.startsWith("rootLogger.") || key.startsWith("appender.")));
  }

  Set<String> keys() {
    return fileByKey.keySet();
  }

  /** In Log4j 1 any key may define a variable, as {@code hadoop.root.logger} does for Hadoop. */
  boolean isVariable(String key) {
    return values.values().stream().anyMatch(value -> value.toString().contains("${" + key + "}"));
  }

  Properties log4j1() {
    return select(key -> key.startsWith(LOG4J1_PREFIX) || isVariable(key));
  }

  Properties log4j2() {
    return select(key -> !key.startsWith(LOG4J1_PREFIX) && !isVariable(key));
  }

  /** Notes a problem with the files that {@code keys} came from. */
  void blame(Collection<String> keys, String problem) {
    Set<String> files = new TreeSet<>();
    keys.stream().filter(fileByKey::containsKey).map(fileByKey::get).forEach(files::add);
    warn(String.join(" or ", files), problem);
  }

  /** The first problem of each broken file. Later ones mostly follow from it. */
  List<String> warnings() {
    return List.copyOf(warnings.values());
  }

  private void warn(String file, String problem) {
    warnings.putIfAbsent(
        file,
        "The logging file %s is broken: %s. Log lines may be missing until it is corrected."
            .formatted(file, problem.strip().replaceFirst("\\.$", "")));
  }

  private Properties select(Predicate<String> wanted) {
    Properties selected = new Properties();
    fileByKey.keySet().stream().filter(wanted).forEach(key -> selected.put(key, values.get(key)));
    return selected;
  }
}
