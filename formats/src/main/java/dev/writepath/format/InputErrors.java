package dev.writepath.format;

import dev.writepath.job.WriteException;
import org.apache.hadoop.fs.Path;

/** Makes sure that an error about an input says which file it is about. */
public final class InputErrors {
  private InputErrors() {}

  /** The error, with the file in front unless it names it. Code that converts values knows none. */
  public static WriteException naming(Path file, WriteException error) {
    return String.valueOf(error.getMessage()).contains(file.toUri().getPath())
        ? error
        : error.condition().error(error, "Cannot read %s. %s", file, error.getMessage());
  }
}
