package dev.writepath.format;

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

  /** The evidence so far, whose size does not grow with the number of rows. */
  byte[] save();

  /** Adds what another survey of the same input saved. Any order gives the same result. */
  void merge(byte[] saved);

  /** The inspection with its types, the spellings in each file's options, and any warnings. */
  Inspection conclude(Inspection inspected, PreferredTypes preferred) throws IOException;
}
