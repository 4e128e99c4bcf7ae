package dev.writepath.executor.writer;

import dev.writepath.data.StructType;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Formats;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.PartitionColumn;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;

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
  /** What the driver asked for, made ready for rows of {@code inputSchema}. */
  public static WriteJobDescription of(
      FileWriteSpec write, StructType inputSchema, FormatContext context) {
    List<PartitionColumn> partitions = write.getPartitionColumnsList();
    List<Integer> partitionColumns = partitions.stream().map(PartitionColumn::getIndex).toList();
    List<Integer> dataColumns =
        IntStream.range(0, inputSchema.size())
            .boxed()
            .filter(column -> !partitionColumns.contains(column))
            .toList();
    return new WriteJobDescription(
        write.getOutput(),
        Formats.format(write.getFormat()).prepareWrite(inputSchema.select(dataColumns), context),
        dataColumns,
        partitionColumns,
        partitions.stream().map(PartitionColumn::getName).toList(),
        context.options().timeZone(context.settings()));
  }

  public boolean isPartitioned() {
    return !partitionColumns.isEmpty();
  }
}
