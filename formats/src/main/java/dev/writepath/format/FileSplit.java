package dev.writepath.format;

import dev.writepath.job.Options;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A byte range of an input file.
 *
 * @param options the user's reader options, and what the driver settled for this file
 */
public record FileSplit(Path path, long fileLength, long start, long length, Options options) {
  public static FileSplit whole(FileStatus file, Options options) {
    return new FileSplit(file.getPath(), file.getLen(), 0, file.getLen(), options);
  }

  public long end() {
    return start + length;
  }

  public FileSplit withOption(String name, String value) {
    return new FileSplit(path, fileLength, start, length, options.with(name, value));
  }

  /** Another range of the same file. */
  public FileSplit range(long from, long to) {
    return new FileSplit(path, fileLength, from, to - from, options);
  }

  /** This range in pieces of {@code maxBytes}, the last one shorter. An empty range has none. */
  public List<FileSplit> cut(long maxBytes) {
    List<FileSplit> pieces = new ArrayList<>();
    for (long from = start; from < end(); from += Math.min(maxBytes, length)) {
      pieces.add(range(from, from + Math.min(maxBytes, end() - from)));
    }
    return pieces;
  }
}
