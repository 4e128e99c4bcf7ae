package dev.writepath.format;

import dev.writepath.data.StructType;
import java.io.IOException;

/** A pass over the whole input that settles its types. Used by one thread. */
public interface TypeSurvey {
  /**
   * Opens a split, whose evidence is gathered as the reader is drained. The batches only count
   * rows.
   *
   * @param context has the split's own options, and takes the rows that cannot be read
   */
  BatchReader read(FileSplit split, FormatContext context) throws IOException;

  /**
   * Opens a split as {@link FileSource#open} does, and gathers the same evidence on the way.
   *
   * @param schema concluded from a sample of the input; a row that does not fit it is an error
   */
  BatchReader read(FileSplit split, StructType schema, FormatContext context) throws IOException;

  /** The evidence so far, whose size does not grow with the number of rows. */
  byte[] save();

  /** Adds what another survey of the same input saved. Any order gives the same result. */
  void merge(byte[] saved);

  /** The inspection with its types, the spellings in each file's options, and any warnings. */
  Inspection conclude(Inspection inspected, PreferredTypes preferred) throws IOException;
}
