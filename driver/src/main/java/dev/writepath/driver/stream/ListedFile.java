package dev.writepath.driver.stream;

import dev.writepath.format.FileVersion;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** An input file as the last look at the input found it. */
record ListedFile(FileStatus status, FileVersion version) {
  Path path() {
    return status.getPath();
  }

  /** The path as the checkpoint has it. */
  String key() {
    return path().toString();
  }

  long length() {
    return status.getLen();
  }
}
