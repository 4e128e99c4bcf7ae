package dev.writepath.driver.stream;

import dev.writepath.format.value.notation.Notation;
import java.util.List;
import java.util.Map;

/**
 * What a batch reads.
 *
 * @param schema the columns that it is read with, as DDL
 * @param declaredSchema the user's own DDL that those came from, or empty text
 * @param notations how the batches up to this one wrote the values of columns that are not plain
 */
record BatchPlan(
    long batchId,
    String schema,
    String declaredSchema,
    Map<String, Notation> notations,
    List<SourceFile> files) {
  /** Whether this plan is from before checkpoints had checksums, and tables a stream's property. */
  boolean isOld() {
    return files.stream().anyMatch(file -> file.checksum().isEmpty());
  }
}
