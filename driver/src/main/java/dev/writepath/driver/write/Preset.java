package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A protocol by a short name. A preset is nothing but Spark and Hadoop settings. */
public enum Preset {
  V1(
      "FileOutputCommitter, algorithm 1: files move into place at job commit. Spark's default.",
      algorithm(1)),
  V2("FileOutputCommitter, algorithm 2: files move into place as each task commits.", algorithm(2));

  private final String summary;

  @SuppressWarnings("ImmutableEnumChecker") // Unmodifiable, and made of strings.
  private final Map<String, String> settings;

  Preset(String summary, Map<String, String> settings) {
    this.summary = summary;
    this.settings = Collections.unmodifiableMap(new TreeMap<>(settings));
  }

  public static Optional<Preset> named(String name) {
    return Stream.of(values()).filter(preset -> preset.label().equalsIgnoreCase(name)).findAny();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String summary() {
    return summary;
  }

  /** The settings, spelt so that they work in Spark too. */
  public Map<String, String> settings() {
    return settings;
  }

  private static Map<String, String> algorithm(int version) {
    return Map.of(
        FileCommitProtocol.PROTOCOL_CLASS.key(),
        "org.apache.spark.sql.execution.datasources.SQLHadoopMapReduceCommitProtocol",
        "spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version",
        Integer.toString(version));
  }
}
