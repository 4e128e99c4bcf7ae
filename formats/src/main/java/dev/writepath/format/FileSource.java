package dev.writepath.format;

import dev.writepath.data.StructType;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;

/** The reading side of a format. Stateless. */
public interface FileSource {
  /**
   * Settles the schema, and how each file will be read. Driver only, before anything changes.
   *
   * @param declared the schema that the user gave, if any
   * @throws WriteException if the files cannot be read that way
   */
  Inspection inspect(List<FileStatus> files, Optional<StructType> declared, FormatContext context)
      throws IOException;

  /** The options that this format knows, so that any other can be warned of. */
  default Set<String> optionNames() {
    return Set.of();
  }

  /**
   * Cuts a whole file from {@link #inspect} into pieces of about {@code maxBytes}. Driver only.
   *
   * <p>However it is cut, reading the pieces in order gives each of the file's rows once.
   */
  default List<FileSplit> split(FileSplit file, long maxBytes, FormatContext context)
      throws IOException {
    return file.cut(maxBytes);
  }

  /**
   * What can learn the columns' types from the rows, unless the format stores them.
   *
   * @param columns as {@link #inspect} gave them
   * @param fixed the columns whose type the user gave
   */
  default Optional<TypeSurvey> newSurvey(
      StructType columns, StructType fixed, FormatContext context) {
    return Optional.empty();
  }

  /** Whether {@link #open} may be given any of the split's columns, and then decodes no others. */
  default boolean canSkipColumns(FileSplit split) {
    return false;
  }

  /**
   * Opens a split. Executors only.
   *
   * @param context has the split's own options
   */
  BatchReader open(FileSplit split, StructType schema, FormatContext context) throws IOException;
}
