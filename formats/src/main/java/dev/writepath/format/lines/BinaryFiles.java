package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** Knows files that are not text by their first bytes. */
public final class BinaryFiles {
  private static final String EXPORT = "Save its data as CSV.";
  private static final String UNPACK = "Unpack it, and name the files that it holds.";
  private static final String RECOMPRESS = "Decompress it, or compress it with gzip or zstd.";
  private static final String OTHER = "Name only CSV, JSON, text, Parquet or ORC files.";

  /** Random bytes hold more than twice this share of the control characters that text lacks. */
  private static final double MOST_CONTROLS = 0.04;

  private static final Pattern LINE_FEED_WITHOUT_NUL = Pattern.compile("(?<!\\x00)\\n(?!\\x00)");

  /** The first that matches counts. Each character of a pattern stands for a byte. */
  private static final List<Kind> KINDS =
      List.of(
          new Kind("PK\\x03\\x04.*xl/(workbook|worksheets|_rels)", "an Excel workbook", EXPORT),
          new Kind(
              "PK\\x03\\x04.*opendocument\\.spreadsheet", "an OpenDocument spreadsheet", EXPORT),
          new Kind("PK\\x03\\x04.*Content_Types", "an Excel workbook or other Office file", EXPORT),
          new Kind("PK(\\x03\\x04|\\x05\\x06)", "a zip archive", UNPACK),
          new Kind("\\xD0\\xCF\\x11\\xE0", "an Excel 97 workbook or other Office file", EXPORT),
          new Kind(".{257}ustar(\\x00|  \\x00)", "a tar archive", UNPACK),
          new Kind("7z\\xBC\\xAF", "a 7-Zip archive", UNPACK),
          new Kind("Rar!\\x1A", "a RAR archive", UNPACK),
          new Kind("\\xFD7zXZ", "compressed with xz", RECOMPRESS),
          new Kind("\\x04\\x22\\x4D\\x18", "compressed with the lz4 command", RECOMPRESS),
          new Kind("\\xFF\\x06\\x00\\x00sNaPpY", "compressed in Snappy's frames", RECOMPRESS),
          new Kind("PAR1\\x15", "a Parquet file", "Give --input-format parquet."),
          new Kind("SQLite format 3\\x00", "an SQLite database", EXPORT),
          new Kind("%PDF-\\d", "a PDF document", OTHER),
          new Kind("Obj\\x01.{1,4}avro\\.", "an Avro file", OTHER),
          new Kind("ARROW1\\x00", "an Arrow file", OTHER),
          new Kind("SEQ\\x06", "a Hadoop sequence file", OTHER),
          new Kind("\\x89PNG|\\xFF\\xD8\\xFF|GIF8[79]a", "an image", OTHER));

  private BinaryFiles() {}

  private record Kind(Pattern start, String name, String remedy) {
    Kind(String start, String name, String remedy) {
      this(Pattern.compile(start, Pattern.DOTALL), name, remedy);
    }
  }

  /**
   * @throws WriteException if the text has more control characters than text does
   */
  public static void requireText(TextFile file) {
    if (looksBinary(file.sample())) {
      throw unknown(file.split().path());
    }
  }

  /** UTF-16 and UTF-32 can be valid UTF-8, in which each line feed stands beside a NUL. */
  static void refuseWideText(Path file, byte[] head) {
    if (looksBinary(head)) {
      String bytes = new String(head, ISO_8859_1);
      if (bytes.contains("\0") && !LINE_FEED_WITHOUT_NUL.matcher(bytes).find()) {
        throw unknown(file);
      }
    }
  }

  static void refuseKnown(Path file, byte[] head) {
    String bytes = new String(head, ISO_8859_1);
    for (Kind kind : KINDS) {
      if (kind.start.matcher(bytes).lookingAt()) {
        throw refusal(file, kind.name, kind.remedy);
      }
    }
  }

  static boolean looksBinary(byte[] bytes) {
    int controls = 0;
    for (byte value : bytes) {
      // Hive separates fields with 1, and 27 to 31 are the escape and the ASCII separators.
      boolean isControl = value == 0 || (value > 1 && value < '\t') || (value > '\r' && value < 27);
      controls += isControl ? 1 : 0;
    }
    return controls > 1 && controls > MOST_CONTROLS * bytes.length;
  }

  private static WriteException unknown(Path file) {
    return refusal(
        file,
        "binary data of an unknown kind, or text that is not UTF-8",
        OTHER
            + " If it is one, give --input-format, and its encoding as in --input-option"
            + " encoding=UTF-16LE.");
  }

  private static WriteException refusal(Path file, String kind, String remedy) {
    return Condition.UNSUPPORTED_FEATURE.error(
        "Cannot read %s as text: it is %s. %s", file, kind, remedy);
  }
}
