package dev.writepath.format.csv;

/** Counts line breaks as an editor does: LF, CR and CRLF are one each. */
final class LineCounter {
  private long breaks;
  private byte previous;

  void add(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == '\r' || (bytes[at] == '\n' && previous != '\r')) {
        breaks++;
      }
      previous = bytes[at];
    }
  }

  long breaks() {
    return breaks;
  }
}
