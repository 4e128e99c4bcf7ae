package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.OutputWriter;
import java.io.IOException;

/** The files of one folder and bucket: when one is full, the next row starts another. */
final class RollingFile {
  @FunctionalInterface
  interface Opener {
    /**
     * Opens the file whose name has {@code counter}, such as {@code c000}, before its extension.
     */
    OutputWriter open(String counter) throws IOException;
  }

  private final TaskFiles files;
  private final long maxRecords;
  private final Opener opener;
  private OutputWriter file;
  private int number;
  private long records;
  private boolean isEnded;

  /** Opens the first file at once. */
  RollingFile(TaskFiles files, long maxRecords, Opener opener) throws IOException {
    this.files = files;
    this.maxRecords = maxRecords;
    this.opener = opener;
    this.file = opener.open(counter(0));
  }

  void write(ColumnBatch data, int from, int to) throws IOException {
    int row = from;
    while (row < to) {
      int most = isEnded ? 0 : (int) Math.min(to - row, maxRecords - records);
      int count = most == 0 ? 0 : files.admit(file, data, row, most);
      if (count == 0) {
        finish();
        file = opener.open(counter(++number));
        records = 0;
        isEnded = false;
        continue;
      }
      files.write(file, data, row, row + count);
      records += count;
      row += count;
    }
  }

  /** Sends any further rows to another file. */
  void endFile() {
    isEnded = records > 0;
  }

  void finish() throws IOException {
    files.finish(file);
  }

  private static String counter(int number) {
    // String.format takes as long as encoding a thousand rows.
    return (number < 10 ? "c00" : number < 100 ? "c0" : "c").concat(Integer.toString(number));
  }
}
