package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.OutputWriter;
import java.io.IOException;

/**
 * Ends a file that outgrows its target although it was planned not to, as when its rows compress
 * worse than the sample did. One serves all the files of a task, one after another.
 *
 * <p>Measuring a file costs some compression. So it is put off until the rows since the last
 * measurement could have filled the file, had they not compressed at all.
 */
public final class FileSizeLimit {
  /** Above what is planned, so that a good plan leaves no small rest, and well below 1.25. */
  private static final double OVER_TARGET = 1.15;

  /** A file this close to its limit is full. */
  private static final double LEAST_ROOM = 0.04;

  private final double maxBytes;

  /** The most output that a byte of rows in memory is taken to make. Text can exceed 1. */
  private final double worstRatio;

  /** In bytes of rows. */
  private double room;

  private boolean isEmpty;

  /**
   * @param sizeRatio what the job's sample made of a unit of weight
   */
  public FileSizeLimit(long targetFileSize, double sizeRatio) {
    maxBytes = OVER_TARGET * targetFileSize;
    worstRatio = Math.max(1, 1.5 * sizeRatio);
    startFile();
  }

  void startFile() {
    room = maxBytes / worstRatio;
    isEmpty = true;
  }

  /**
   * Counts as many of the rows from {@code from} as {@code file} has room for, and says how many.
   */
  int admit(OutputWriter file, ColumnBatch data, int from, int most) throws IOException {
    if (!isEmpty && data.bytesUsed(from, from + 1) > room) {
      double left = maxBytes - file.measure();
      room = left < LEAST_ROOM * maxBytes ? 0 : left / worstRatio;
    }
    int rows = most;
    while (rows > 0 && data.bytesUsed(from, from + rows) > room) {
      rows -= Math.max(1, rows / 8);
    }
    // A row larger than a file gets one to itself.
    rows = isEmpty ? Math.max(1, rows) : rows;
    room -= data.bytesUsed(from, from + rows);
    isEmpty = false;
    return rows;
  }
}
