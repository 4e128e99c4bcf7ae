package dev.writepath.format;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Opens the files of one job. Many tasks use one factory at once. */
public interface OutputWriterFactory {
  /** How file names end, such as {@code .snappy.parquet}. */
  String fileExtension();

  /** Creates a file, and fails if it exists. */
  OutputWriter newInstance(Path path, TaskAttemptContext context) throws IOException;
}
