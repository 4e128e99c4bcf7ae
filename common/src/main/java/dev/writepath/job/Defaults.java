package dev.writepath.job;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a setting is when nobody has given it. No code asks which defaults are in force: each part
 * obeys its own setting, so that any one of them can also be changed alone.
 */
public enum Defaults {
  /** Spark's files and bytes wherever Spark loses nothing. Each setting declares these itself. */
  SAFE(Map.of()),

  /** What Spark does, with its hazards. */
  SPARK(
      Map.of(
          "spark.sql.sources.commitProtocolClass",
          "org.apache.spark.sql.execution.datasources.SQLHadoopMapReduceCommitProtocol",
          "spark.sql.maxConcurrentOutputFileWriters",
          "0",
          "writepath.input.checkDeclaredColumns",
          "false",
          "writepath.input.globPartitions",
          "false",
          "writepath.output.checkDestination",
          "false",
          "writepath.output.lossless",
          "false"));

  @SuppressWarnings("ImmutableEnumChecker") // Nothing else holds the map behind this view.
  private final Map<String, String> settings;

  Defaults(Map<String, String> settings) {
    this.settings = Collections.unmodifiableMap(new TreeMap<>(settings));
  }

  /** The settings that differ from what they declare. */
  public Map<String, String> settings() {
    return settings;
  }
}
