package dev.writepath.format.text;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.print.RowPrinter;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.Utf8;
import dev.writepath.format.value.ValueLoss;
import java.util.Arrays;

/** Prints each row as a line. */
final class LinePrinter implements RowPrinter {
  private final TextBuffer out;
  private final byte[] lineEnd;
  private final boolean isLineEndGiven;
  private final boolean lossless;
  private boolean startsFile = true;

  /**
   * @param isLineEndGiven if not, readers also end a line at a carriage return
   */
  LinePrinter(TextBuffer out, byte[] lineEnd, boolean isLineEndGiven, boolean lossless) {
    this.out = out;
    this.lineEnd = lineEnd;
    this.isLineEndGiven = isLineEndGiven;
    this.lossless = lossless;
  }

  @Override
  public void print(ColumnBatch batch, int row) {
    BytesVector lines = (BytesVector) batch.column(0);
    int start = out.size();
    out.write(lines.data(), lines.start(row), lines.length(row));
    out.write(lineEnd);
    if (lossless) {
      try {
        requireOneLine(lines.isNull(row), start, start + lines.length(row));
      } catch (ValueLoss loss) {
        throw loss.in(batch.schema().field(0));
      }
    }
    startsFile = false;
  }

  /** Looks at the printed line, because a line end may begin in the value and finish after it. */
  private void requireOneLine(boolean isNull, int start, int end) {
    byte[] text = out.bytes();
    if (isNull) {
      throw new ValueLoss("a null would be read as an empty string. Write CSV or JSON.");
    }
    if (!Utf8.isValid(text, start, end)) {
      throw ValueLoss.notUtf8();
    }
    if (startsFile && Utf8.startsWithByteOrderMark(text, start, end)) {
      throw new ValueLoss("U+FEFF would be read as a byte order mark. Write CSV or JSON.");
    }
    byte first = lineEnd[0];
    byte other = isLineEndGiven ? first : (byte) '\r';
    for (int at = start; at < end; at++) {
      if ((text[at] == first || text[at] == other) && (!isLineEndGiven || endsLine(text, at))) {
        throw new ValueLoss(
            "%s would be read as several lines. Give another --option lineSep, or write CSV or JSON."
                .formatted(Excerpt.of(text, start, end)));
      }
    }
  }

  private boolean endsLine(byte[] text, int at) {
    return Arrays.equals(text, at, at + lineEnd.length, lineEnd, 0, lineEnd.length);
  }
}
