package dev.writepath.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A job that DuckDB is the yardstick for.
 *
 * @param declares whether the contenders are given the columns' types
 * @param goal the most that it may take, as a multiple of DuckDB's time
 */
record Conversion(
    String name,
    Dataset input,
    boolean declares,
    String format,
    Optional<String> partitionBy,
    double goal) {
  /** A job to Parquet that is told nothing. */
  static Conversion plain(String name, Dataset input, double goal) {
    return new Conversion(name, input, false, "parquet", Optional.empty(), goal);
  }

  List<String> flags() {
    List<String> flags = new ArrayList<>(List.of("--format", format));
    if (declares) {
      flags.addAll(List.of("--schema", Orders.SCHEMA));
    }
    partitionBy.ifPresent(column -> flags.addAll(List.of("--partition-by", column)));
    return flags;
  }
}
