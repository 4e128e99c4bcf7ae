package dev.writepath.format.generated;

import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.job.Condition;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;

/** Lets an executor open a split of {@link GeneratedRows} as it would a file's. */
public final class GeneratedSource implements FileSource {
  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context) {
    throw Condition.UNSUPPORTED_FEATURE.error(
        "Generated rows come from no file. Name another format.");
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context) {
    return GeneratedRows.of(split.options()).read(split.start(), split.end());
  }
}
