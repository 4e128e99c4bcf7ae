package dev.writepath.job;

import dev.writepath.store.Durability;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What {@code --conf} sets: Spark's keys, Hadoop's behind {@code spark.hadoop.}, and our own. */
public final class Settings {
  public static final Settings NONE = new Settings(Map.of());

  /** The set of defaults that stands behind every other setting. */
  public static final Setting<Defaults> DEFAULTS =
      Setting.choice("writepath.defaults", Defaults.SAFE);

  /** Whether a writer keeps a value, or else fails, where Spark's would change or drop it. */
  public static final Setting<Boolean> LOSSLESS = Setting.flag("writepath.output.lossless", true);

  /** Whether a commit waits until its files would survive a power cut. */
  public static final Setting<Boolean> SYNC = Setting.flag(Durability.KEY, true);

  /** The zone in which timestamps are read from text and written as text. */
  public static final Setting<ZoneId> TIME_ZONE =
      new Setting<>("spark.sql.session.timeZone", "", Settings::parseZone);

  public static final Setting<Boolean> CASE_SENSITIVE =
      Setting.flag("spark.sql.caseSensitive", false);

  /** More options for each executor's JVM. */
  public static final Setting<String> EXECUTOR_JAVA_OPTIONS =
      Setting.text("spark.executor.extraJavaOptions", "");

  /** The user's own jars, separated by commas. Driver and executors load classes from them. */
  public static final Setting<List<String>> JARS =
      new Setting<>(
          "spark.jars",
          "",
          text ->
              Stream.of(text.split(",")).map(String::strip).filter(jar -> !jar.isEmpty()).toList());

  /** The folder under which tables are created. */
  public static final Setting<String> WAREHOUSE = Setting.text("writepath.warehouse", "");

  /** The JDBC URL of the catalog of tables. Empty for the one embedded in the warehouse. */
  public static final Setting<String> CATALOG = Setting.text("writepath.catalog", "");

  private static final String HADOOP_PREFIX = "spark.hadoop.";

  private final Map<String, String> values;

  private Settings(Map<String, String> values) {
    this.values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  public static Settings of(Map<String, String> values) {
    return new Settings(values);
  }

  /**
   * The value given for a setting, or its default under the {@link #DEFAULTS} in force.
   *
   * @throws WriteException if the value given is not one that the setting takes
   */
  public <T> T get(Setting<T> setting) {
    String text = values.get(setting.key());
    if (text == null && !setting.equals(DEFAULTS)) {
      text = get(DEFAULTS).settings().get(setting.key());
    }
    return setting.parse(text, "setting", Condition.INVALID_CONF_VALUE);
  }

  /** The text given for {@code key}, if any was. */
  public Optional<String> find(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public Settings with(String key, String value) {
    return with(Map.of(key, value));
  }

  /** These settings, with {@code overrides} laid over them. */
  public Settings with(Map<String, String> overrides) {
    Map<String, String> merged = new TreeMap<>(values);
    merged.putAll(overrides);
    return new Settings(merged);
  }

  /** The settings meant for Hadoop, under Hadoop's own keys. */
  public Map<String, String> forHadoop() {
    Map<String, String> hadoop = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(HADOOP_PREFIX)) {
            hadoop.put(key.substring(HADOOP_PREFIX.length()), value);
          }
        });
    return hadoop;
  }

  /** The settings that may leave the driver. The catalog's URL can hold a password, and stays. */
  public Map<String, String> shareable() {
    Map<String, String> shared = new TreeMap<>(values);
    shared.remove(CATALOG.key());
    return shared;
  }

  public Map<String, String> asMap() {
    return values;
  }

  static ZoneId parseZone(String text) {
    try {
      return text.isEmpty() ? ZoneId.systemDefault() : ZoneId.of(text, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("a zone such as UTC, Europe/Paris or +05:30", e);
    }
  }
}
