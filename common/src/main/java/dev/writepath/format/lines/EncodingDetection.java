package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.value.Utf8;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.WriteException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** Tells an encoding from a file's first bytes. */
final class EncodingDetection {
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  /** The mark of UTF-32LE begins with that of UTF-16LE, so it comes first. */
  private static final List<Charset> MARKED =
      List.of(UTF_8, Charset.forName("UTF-32LE"), Charset.forName("UTF-32BE"), UTF_16LE, UTF_16BE);

  /** Western words seldom have this many accented letters in a row. Other scripts mostly do. */
  private static final int FOREIGN_RUN = 4;

  static final int LONGEST_CHARACTER = 4;

  private EncodingDetection() {}

  /**
   * @throws WriteException if the bytes fit no encoding that can be told from others
   */
  static InputEncoding of(Path file, byte[] head, boolean isWhole, Options options) {
    Optional<Charset> given = InputEncoding.given(options);
    if (given.isPresent() && !given.get().equals(UTF_16)) {
      if (!given.get().equals(UTF_8) && byteOrderMarkLength(head) > 0) {
        throw doubt(file, "it starts with the byte order mark of UTF-8, not of " + given.get());
      }
      return new InputEncoding(given.get(), false);
    }
    Optional<Charset> evident =
        MARKED.stream()
            .filter(charset -> startsWith(head, "\uFEFF".getBytes(charset)))
            .findFirst()
            .or(() -> unmarkedUtf16(head));
    if (given.isPresent()) {
      // The name UTF-16 leaves the byte order open.
      return new InputEncoding(evident.filter(UTF_16LE::equals).orElse(UTF_16BE), false);
    }
    if (evident.isPresent() || isMeantAsUtf8(head, isWhole) || BinaryFiles.looksBinary(head)) {
      return new InputEncoding(evident.orElse(UTF_8), false);
    }
    if (looksLikeAnotherScript(head)) {
      throw doubt(file, "it is not UTF-8 or UTF-16, and does not look like Windows-1252");
    }
    return new InputEncoding(WINDOWS_1252, true);
  }

  /** The length of the UTF-8 byte order mark that {@code text} starts with, or 0. */
  static int byteOrderMarkLength(byte[] text) {
    byte[] mark = "\uFEFF".getBytes(UTF_8);
    return startsWith(text, mark) ? mark.length : 0;
  }

  /**
   * Whether a UTF-8 character starts here whose bytes make no sense in Windows-1252, as those of
   * {@code Ã©} do not. Others come about by chance, as in {@code ß“}.
   */
  static boolean isTelltaleUtf8(byte[] bytes, int at, int to) {
    int length =
        switch (bytes[at] & 0xFF) {
          case 0xC2, 0xC3, 0xC4, 0xC5, 0xD0, 0xD1 -> 2;
          case 0xE2, 0xE3, 0xE4, 0xE5, 0xE6, 0xE7, 0xEF -> 3;
          case 0xF0 -> 4;
          default -> 0;
        };
    return length > 0 && at + length <= to && Utf8.isValid(bytes, at, at + length);
  }

  /** Damaged UTF-8 counts, so that the damage is reported and the rest is not garbled. */
  private static boolean isMeantAsUtf8(byte[] head, boolean isWhole) {
    int end = head.length;
    while (!isWhole && end > 0 && head[end - 1] < 0) {
      end--;
    }
    return Utf8.isValid(head, 0, end)
        || IntStream.range(0, end).anyMatch(at -> isTelltaleUtf8(head, at, head.length));
  }

  /** In UTF-16 every ASCII character, such as a delimiter or a line end, has a zero on one side. */
  private static Optional<Charset> unmarkedUtf16(byte[] head) {
    int[] zeros = new int[2];
    for (int at = 0; at < head.length; at++) {
      zeros[at & 1] += head[at] == 0 ? 1 : 0;
    }
    int most = Math.max(zeros[0], zeros[1]);
    if (most < 2 || most < head.length / 32 || most < 4 * Math.min(zeros[0], zeros[1])) {
      return Optional.empty();
    }
    Charset charset = zeros[1] > zeros[0] ? UTF_16LE : UTF_16BE;
    String text = new String(head, charset);
    boolean isText =
        (most >= head.length / 4 || text.contains("\n") || text.contains("\r"))
            && !BinaryFiles.looksBinary(text.getBytes(UTF_8));
    return isText ? Optional.of(charset) : Optional.empty();
  }

  private static boolean looksLikeAnotherScript(byte[] head) {
    int high = 0;
    int inRuns = 0;
    int run = 0;
    for (byte value : head) {
      run = value < 0 ? run + 1 : 0;
      high += value < 0 ? 1 : 0;
      inRuns += run == FOREIGN_RUN ? run : run > FOREIGN_RUN ? 1 : 0;
    }
    return 3 * inRuns > high;
  }

  private static boolean startsWith(byte[] bytes, byte[] start) {
    return Arrays.equals(start, 0, start.length, bytes, 0, Math.min(start.length, bytes.length));
  }

  private static WriteException doubt(Path file, String reason) {
    return new WriteException(
        Condition.MALFORMED_RECORD_IN_PARSING,
        ("Cannot tell the encoding of %s: %s. Name it with --input-option encoding=NAME, such as"
                + " UTF-8, windows-1251, Shift_JIS or GBK.")
            .formatted(file, reason));
  }
}
