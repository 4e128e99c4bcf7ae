package dev.writepath.format.lines;

/** Counts line breaks as an editor does: LF, CR and CRLF are one each. */
public final class LineCounter {
  private long breaks;
  private byte previous;

  public void add(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == '\r' || (bytes[at] == '\n' && previous != '\r')) {
        breaks++;
      }
      previous = bytes[at];
    }
  }

  public long breaks() {
    return breaks;
  }
}
