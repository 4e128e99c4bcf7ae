package dev.writepath.driver.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.FileVersion;
import dev.writepath.format.FormatContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** What a stream learns from the bytes of its input files, before any reader parses them. */
final class FileContents {
  private static final int BUFFER_SIZE = 128 << 10;
  private static final int HEAD_SIZE = 512;

  private record Checksum(FileVersion version, long length, String value) {}

  private final Configuration conf;
  private final List<String> lineEnds;

  /** A file that has to wait is asked about at each look at the input. */
  private final Map<String, Checksum> known = new HashMap<>();

  FileContents(FormatContext context) {
    this.conf = context.conf();
    String given = context.options().find("lineSep").orElse("");
    this.lineEnds =
        given.isEmpty()
            ? List.of("\n", "\r")
            : List.of(new String(given.getBytes(UTF_8), ISO_8859_1));
  }

  void forgetAllBut(Set<String> present) {
    known.keySet().retainAll(present);
  }

  /** The checksum of the first {@code length} bytes. */
  String checksum(ListedFile file, long length) throws IOException {
    Checksum last = known.get(file.key());
    if (last == null || last.length != length || !last.version.equals(file.version())) {
      last = new Checksum(file.version(), length, read(file, in -> checksum(in, length)));
      known.put(file.key(), last);
    }
    return last.value;
  }

  /** Whether the file is text whose last row may be cut. In other files, a reader sees a cut. */
  boolean endsMidRow(ListedFile file) throws IOException {
    String head = text(file, 0, HEAD_SIZE);
    String tail = text(file, file.length() - HEAD_SIZE, file.length());
    if (head.startsWith("\u00FF\u00FE") || head.startsWith("\u00FE\u00FF")) {
      return lineEnds.stream().noneMatch(tail.replace("\0", "")::endsWith);
    }
    boolean isClosedJson =
        (head.startsWith("{") && tail.endsWith("}"))
            || (head.startsWith("[") && tail.endsWith("]"));
    return !head.contains("\0") && !isClosedJson && lineEnds.stream().noneMatch(tail::endsWith);
  }

  /** Whether a line ends just before {@code offset}, or at it. */
  boolean isBetweenRows(ListedFile file, long offset) throws IOException {
    return lineEnds.stream().anyMatch(text(file, offset - HEAD_SIZE, offset)::endsWith)
        || lineEnds.stream().anyMatch(text(file, offset, offset + HEAD_SIZE)::startsWith);
  }

  /** Two CRCs make 64 bits, and the processor computes both faster than a disk reads. */
  private static String checksum(FSDataInputStream in, long length) throws IOException {
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    byte[] buffer = new byte[(int) Math.min(BUFFER_SIZE, length)];
    for (long left = length; left > 0; left -= buffer.length) {
      int count = (int) Math.min(left, buffer.length);
      in.readFully(buffer, 0, count);
      first.update(buffer, 0, count);
      second.update(buffer, 0, count);
    }
    return HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue());
  }

  /** The bytes that the file has in a range, a character for each. */
  private String text(ListedFile file, long from, long to) throws IOException {
    long start = Math.max(from, 0);
    byte[] bytes = new byte[(int) (Math.min(to, file.length()) - start)];
    return read(
        file,
        in -> {
          in.readFully(start, bytes);
          return new String(bytes, ISO_8859_1);
        });
  }

  private interface Reading {
    String from(FSDataInputStream in) throws IOException;
  }

  private String read(ListedFile file, Reading reading) throws IOException {
    try (FSDataInputStream in = file.path().getFileSystem(conf).open(file.path())) {
      return reading.from(in);
    } catch (IOException e) {
      Optional<FileVersion> now = FileVersion.current(file.path(), conf);
      if (now.filter(version -> version.length() == file.length()).isEmpty()) {
        throw FileVersion.changed(file.path());
      }
      throw e;
    }
  }
}
