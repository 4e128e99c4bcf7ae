package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.BadRow;
import dev.writepath.format.value.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;

/**
 * The lines that start within a split, one at a time, each a range of {@link #bytes} without its
 * line end. A byte order mark is no part of the first.
 */
public final class LineReader {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final InputFile file;
  private final LineEnd lineEnd;
  private final int maxLength;
  private final InputStream input;
  private byte[] bytes;

  /** Where in the file {@link #bytes} begins. */
  private long offset;

  private int limit;
  private boolean reachesEnd;
  private int start;
  private int end;
  private int next;

  /**
   * Whether {@link #next} lies in a line that is not to be read: another split's, or a long one.
   */
  private boolean isInsideLine;

  /**
   * @param maxLength no more of a line than about this is held in memory
   */
  public LineReader(InputFile file, LineEnd lineEnd, int maxLength) throws IOException {
    this.file = file;
    this.lineEnd = lineEnd;
    this.maxLength = maxLength;
    isInsideLine = file.splitStart() > 0;
    offset = Math.max(0, file.splitStart() - lineEnd.shortest());
    input = file.from(offset);
    bytes = new byte[InputFile.bufferSize(file.splitEnd() - offset) + lineEnd.longest()];
  }

  /** Moves to the next line, if the split has another. */
  public boolean next() throws IOException {
    while (isInsideLine && position() < file.splitEnd()) {
      scan(0);
    }
    if (position() >= file.splitEnd()) {
      return false;
    }
    if (position() == 0) {
      skipByteOrderMark();
    }
    scan(maxLength);
    return next > start;
  }

  /** The next call of {@link #next} may replace the array. */
  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** How many of the split's stored bytes are behind. */
  public long bytesRead() {
    return file.bytesRead(position());
  }

  /** Whether the line passes the limit. If so, the range may hold only its beginning. */
  public boolean isTooLong() {
    return end - start > maxLength;
  }

  /** The fault of a line that {@link #isTooLong}. */
  public MalformedRow tooLong() throws IOException {
    String problem =
        "the row %s passes the limit of %d bytes. Check its line end, or raise --input-option %s."
            .formatted(
                Excerpt.of(bytes, start, end), maxLength, InputOptions.MAX_RECORD_SIZE.key());
    return malformed(start, "", problem);
  }

  /** The index of the line's first byte that is not UTF-8, or {@link #end} if all are. */
  public int firstInvalidByte() {
    if (Utf8.isValid(bytes, start, end)) {
      return end;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer line = ByteBuffer.wrap(bytes, start, end - start);
    CharBuffer discarded = CharBuffer.allocate(InputFile.bufferSize(0));
    while (decoder.decode(line, discarded, true).isOverflow()) {
      discarded.clear();
    }
    return line.position();
  }

  /** The fault of a line whose {@link #firstInvalidByte} is {@code index}. */
  public MalformedRow notUtf8(int index, String column) throws IOException {
    String text = Excerpt.of(bytes, start, end);
    InputEncoding encoding = file.encoding();
    String subject =
        encoding.isUtf8() ? "the byte 0x%02X in %s".formatted(bytes[index], text) : text;
    String problem = subject + " " + encoding.complaint();
    return malformed(index, column, problem);
  }

  /** A fault at {@code index} of {@link #bytes}. Reads the file up to there, to count its lines. */
  public MalformedRow malformed(int index, String column, String problem) throws IOException {
    LineCounter inRow = new LineCounter();
    inRow.add(bytes, start, index);
    String place = MalformedRow.place(file, offset + start, inRow.breaks(), lineEnd.isGiven());
    return new MalformedRow(file.path(), place, column, problem);
  }

  /** This line as a row to set aside. */
  BadRow badRow(MalformedRow fault) throws IOException {
    return fault.toBadRow(file.lineAt(offset + start), Arrays.copyOfRange(bytes, start, end));
  }

  private long position() {
    return offset + next;
  }

  private void skipByteOrderMark() throws IOException {
    refill();
    int length = BYTE_ORDER_MARK.length;
    if (Arrays.equals(BYTE_ORDER_MARK, 0, length, bytes, 0, Math.min(length, limit))) {
      next = length;
    }
  }

  /** Takes the bytes up to the next line end, or gives up after more than {@code most}. */
  private void scan(int most) throws IOException {
    start = next;
    int searched = 0;
    while (true) {
      int found = lineEnd.find(bytes, start + searched, limit);
      // Further on, a line end may lack bytes that are still to be read.
      int settled = reachesEnd ? limit : limit - lineEnd.longest();
      if (found >= 0 && found <= settled) {
        take(found, lineEnd.lengthAt(bytes, found, limit), false);
        return;
      }
      searched = Math.max(0, settled - start);
      if (reachesEnd || searched > most) {
        take(settled, 0, !reachesEnd);
        return;
      }
      refill();
    }
  }

  private void take(int upTo, int endLength, boolean continues) {
    end = upTo;
    next = upTo + endLength;
    isInsideLine = continues;
  }

  /** Drops the bytes before {@link #start} and reads on, in a larger array if that frees none. */
  private void refill() throws IOException {
    int kept = limit - start;
    byte[] old = bytes;
    if (kept == bytes.length) {
      bytes = new byte[(int) Math.min(2L * kept, maxLength + lineEnd.longest() + 1L)];
    }
    System.arraycopy(old, start, bytes, 0, kept);
    offset += start;
    start = 0;
    limit = kept + input.readNBytes(bytes, kept, bytes.length - kept);
    reachesEnd = limit < bytes.length;
  }
}
