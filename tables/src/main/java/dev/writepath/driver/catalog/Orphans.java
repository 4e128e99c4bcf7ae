package dev.writepath.driver.catalog;

import java.time.Duration;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The files in a table's folder that none of its snapshots names. */
public record Orphans(List<Orphan> old, List<Orphan> recent) {
  /**
   * @param isData false for a file of metadata
   */
  public record Orphan(Path path, boolean isData, Duration age) {}
}
