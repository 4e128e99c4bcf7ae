package dev.writepath.commit.stream;

import java.io.Serializable;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/**
 * Says which stream and batch wrote a file, through the first half of the UUID in its name. The
 * other half is random, so that no two attempts share a name.
 */
public record FileMark(UUID stream, long batchId) implements Serializable {
  private static final int STREAM_DIGITS = 8;

  /** Whether any batch of {@code stream} wrote the file. */
  public static boolean isFrom(UUID stream, Path file) {
    return file.getName().contains("-" + stream.toString().substring(0, STREAM_DIGITS) + "-");
  }

  /** Whether an attempt at this batch wrote the file. */
  public boolean isOn(Path file) {
    return file.getName().contains("-" + firstHalf());
  }

  String newUuid() {
    String mark = firstHalf();
    return mark + UUID.randomUUID().toString().substring(mark.length());
  }

  /** The batch takes seven digits, around the 4 that is the UUID's version. */
  private String firstHalf() {
    return "%s-%04x-4%03x-"
        .formatted(
            stream.toString().substring(0, STREAM_DIGITS),
            (batchId >> 12) & 0xffff,
            batchId & 0xfff);
  }
}
