package dev.writepath.executor.writer;

import dev.writepath.format.OutputWriterFactory;
import java.time.ZoneId;
import java.util.List;

/**
 * What the data writers of one job share.
 *
 * @param output the job's output folder, for messages
 * @param dataColumns the positions, in the rows that a writer is given, of what the files hold
 * @param partitionColumns the positions of the partition columns, outermost folder first
 * @param partitionNames their names, as folders spell them
 * @param timeZone the zone of timestamps in folder names
 */
public record WriteJobDescription(
    String output,
    OutputWriterFactory writerFactory,
    List<Integer> dataColumns,
    List<Integer> partitionColumns,
    List<String> partitionNames,
    ZoneId timeZone) {
  public boolean isPartitioned() {
    return !partitionColumns.isEmpty();
  }
}
