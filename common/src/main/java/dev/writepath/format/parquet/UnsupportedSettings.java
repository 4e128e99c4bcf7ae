package dev.writepath.format.parquet;

import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.hadoop.ParquetOutputFormat;

/** Refuses what Spark would obey and this writer cannot, so that nothing is ignored silently. */
final class UnsupportedSettings {
  /**
   * @param harmless the values, in lower case, that do not ask for the feature
   */
  private record Feature(String name, Set<String> harmless) {}

  private static final Feature REBASING =
      new Feature("check or convert dates for the Julian calendar", Set.of("corrected"));
  private static final Feature BLOOM_FILTERS = new Feature("write Bloom filters", Set.of("false"));

  private static final Map<String, Feature> FEATURES =
      Map.of(
          "spark.sql.parquet.datetimeRebaseModeInWrite",
          REBASING,
          "spark.sql.parquet.int96RebaseModeInWrite",
          REBASING,
          "parquet.crypto.factory.class",
          new Feature("encrypt files", Set.of("")),
          ParquetOutputFormat.WRITER_VERSION,
          new Feature("write version 2 pages", Set.of("v1", "parquet_1_0")),
          ParquetOutputFormat.ENABLE_BYTE_STREAM_SPLIT,
          new Feature("use the encoding BYTE_STREAM_SPLIT", Set.of("false")),
          ParquetOutputFormat.BLOOM_FILTER_ENABLED,
          BLOOM_FILTERS,
          ParquetOutputFormat.BLOOM_FILTER_EXPECTED_NDV,
          BLOOM_FILTERS);

  private UnsupportedSettings() {}

  static void refuse(Settings spark, Settings parquet) {
    spark.asMap().forEach(UnsupportedSettings::refuse);
    parquet.asMap().forEach(UnsupportedSettings::refuse);
  }

  private static void refuse(String key, String value) {
    int columnAt = key.indexOf('#');
    Feature feature = FEATURES.get(columnAt < 0 ? key : key.substring(0, columnAt));
    if (feature != null && !feature.harmless().contains(value.strip().toLowerCase(Locale.ROOT))) {
      throw new WriteException(
          Condition.INVALID_CONF_VALUE,
          "The setting %s cannot be '%s': this Parquet writer does not %s. Leave it out."
              .formatted(key, value, feature.name()));
    }
  }
}
