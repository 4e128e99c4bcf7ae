package dev.writepath.format.value.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.format.value.FolderNames;

/** Refuses a partition value that can name no folder, while its file and line are still known. */
final class FolderNameParser extends ValueParser {
  private final String column;
  private final ValueParser bytes;
  private final int room;

  FolderNameParser(String column, ValueParser bytes) {
    this.column = column;
    this.bytes = bytes;
    room = FolderNames.LONGEST_BYTES - FolderNames.name(column, "").getBytes(UTF_8).length;
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    return fits(text, from, to) && bytes.append(text, from, to, vector);
  }

  @Override
  public int appendAll(byte[] text, int[] bounds, int first, int last, ColumnVector vector) {
    int end = first;
    while (end < last && fits(text, bounds[2 * end], bounds[2 * end + 1])) {
      end++;
    }
    return bytes.appendAll(text, bounds, first, end, vector);
  }

  @Override
  public String expected() {
    return ("%s that can name a partition's folder: without NUL, and no longer than %d bytes, where"
            + " a character such as / or : counts as 3")
        .formatted(bytes.expected(), Math.max(room, 0));
  }

  private boolean fits(byte[] text, int from, int to) {
    return surelyFits(text, from, to)
        || FolderNames.problem(column, new String(text, from, to - from, UTF_8)).isEmpty();
  }

  private boolean surelyFits(byte[] text, int from, int to) {
    boolean fits = to - from <= room / FolderNames.MOST_BYTES_PER_BYTE;
    for (int at = from; fits && at < to; at++) {
      fits = text[at] != 0;
    }
    return fits;
  }
}
