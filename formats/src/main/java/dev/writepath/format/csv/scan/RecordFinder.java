package dev.writepath.format.csv.scan;

import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.value.Swar;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds where records start in the middle of a file, exactly, and mostly from the bytes nearby.
 *
 * <p>A line either starts a record or continues a quoted field. The finder steps back from its
 * target to some line and reads on in both ways. Once the two readings start a record at the same
 * place, they agree for good, and one quoted word is enough for that. A reading is also ruled out
 * when it meets a record without an end: one past the size limit, or open at the end of the file.
 * If that reading was the true one, the split in which that record starts fails the job.
 *
 * <p>While both readings stand and disagree, the finder steps further back, at most to a place
 * where a record is known to start.
 */
public final class RecordFinder {
  private static final int FIRST_STEP_BACK = 16 << 10;
  private static final int STEP_GROWTH = 8;

  /** About how many times faster it is to search for a quote than to tokenize. */
  private static final int SEARCH_ADVANTAGE = 4;

  private final InputFile file;
  private final CsvDialect dialect;

  public RecordFinder(InputFile file, CsvDialect dialect) {
    this.file = file;
    this.dialect = dialect;
  }

  /**
   * The first offset from {@code target} on where a line starts outside quotes, or the file's
   * length if there is none.
   *
   * @param known such an offset: either one before the target, or the answer
   */
  public long find(long known, long target) throws IOException {
    if (known >= target) {
      return known;
    }
    // In a file without quotes, this searches up to the limit before it can rule them out.
    if (target - known > dialect.maxRecordSize / SEARCH_ADVANTAGE) {
      long firstStep = Math.min(FIRST_STEP_BACK, dialect.maxRecordSize);
      for (long step = firstStep; step < target - known; step *= STEP_GROWTH) {
        OptionalLong found = readBothWays(target - step, target);
        if (found.isPresent()) {
          return found.getAsLong();
        }
      }
    }
    return advance(CsvTokenizer.at(file, known, target, dialect), target);
  }

  private OptionalLong readBothWays(long from, long target) throws IOException {
    long line = advance(CsvTokenizer.at(file, from, from, dialect.withoutQuotes()), from + 1);
    CsvTokenizer outside = CsvTokenizer.at(file, line, target, dialect);
    CsvTokenizer inside = finishQuotedRecord(line, target);
    if (inside == null) {
      return OptionalLong.of(advance(outside, target));
    }
    while (outside.position() != inside.position()) {
      CsvTokenizer behind = outside.position() < inside.position() ? outside : inside;
      CsvTokenizer ahead = outside.position() < inside.position() ? inside : outside;
      if (behind.position() >= target) {
        return OptionalLong.empty();
      }
      if (!behind.skipTo(Math.min(ahead.position(), target))) {
        return OptionalLong.of(advance(ahead, target));
      }
    }
    return OptionalLong.of(advance(outside, target));
  }

  private long advance(CsvTokenizer tokenizer, long target) throws IOException {
    return tokenizer.skipTo(target) ? tokenizer.position() : file.length();
  }

  /** Reads to the end of the record if {@code line} is inside quotes. Null if it cannot be. */
  private @Nullable CsvTokenizer finishQuotedRecord(long line, long target) throws IOException {
    OptionalLong found =
        dialect.quote == CsvDialect.NONE ? OptionalLong.empty() : findQuoting(line);
    if (found.isEmpty()) {
      return null;
    }
    long start = found.getAsLong();
    InputStream openingQuote = new ByteArrayInputStream(new byte[] {(byte) dialect.quote});
    InputStream input = new SequenceInputStream(openingQuote, file.from(start));
    CsvTokenizer tokenizer =
        new CsvTokenizer(input, start - 1, dialect, InputFile.bufferSize(target - start));
    return tokenizer.skipTo(start) ? tokenizer : null;
  }

  /** The first quote or escape character within about a record's reach of {@code from}. */
  private OptionalLong findQuoting(long from) throws IOException {
    InputStream input = file.from(from);
    byte[] buffer = new byte[InputFile.bufferSize(dialect.maxRecordSize)];
    long end = Math.min(file.length(), from + dialect.maxRecordSize);
    for (long offset = from; offset < end; offset += buffer.length) {
      int count = input.readNBytes(buffer, 0, buffer.length);
      for (int at = skipPlainWords(buffer, 0, count);
          at < count;
          at = skipPlainWords(buffer, at + 1, count)) {
        if (buffer[at] == dialect.quote || buffer[at] == dialect.escape) {
          return OptionalLong.of(offset + at);
        }
      }
    }
    return OptionalLong.empty();
  }

  private int skipPlainWords(byte[] bytes, int from, int to) {
    long quotes = Swar.repeat(dialect.quote);
    long escapes = Swar.repeat(dialect.escape);
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = Swar.get(bytes, at);
      long plain = (Swar.differs(word, quotes) & Swar.differs(word, escapes)) | word;
      if ((~plain & Swar.HIGH_BITS) != 0) {
        break;
      }
    }
    return at;
  }
}
