package dev.writepath.driver.stream;

import org.apache.hadoop.fs.FileStatus;

/** An input file as it was when a batch took it. */
record SourceFile(String path, long size, long modificationTime) {
  static SourceFile of(FileStatus file) {
    return new SourceFile(file.getPath().toString(), file.getLen(), file.getModificationTime());
  }
}
