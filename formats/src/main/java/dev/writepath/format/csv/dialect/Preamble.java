package dev.writepath.format.csv.dialect;

import dev.writepath.format.lines.InputFile;
import dev.writepath.job.Setting;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The lines above a table. Quotes mean nothing in them. */
public final class Preamble {
  public static final Setting<Integer> SKIP_ROWS = Setting.integer("skipRows", 0, 0);

  private Preamble() {}

  /** The offset in a file where its table may start. */
  public static long end(InputFile file, int lines) throws IOException {
    return lines == 0 ? 0 : end(new BufferedInputStream(file.from(0)), lines);
  }

  /** The length of the first lines of a text, as an editor counts them. */
  public static long end(InputStream text, int lines) throws IOException {
    long length = 0;
    int next = text.read();
    for (int left = lines; left > 0 && next >= 0; length++) {
      int current = next;
      next = text.read();
      left -= current == '\n' || (current == '\r' && next != '\n') ? 1 : 0;
    }
    return length;
  }
}
