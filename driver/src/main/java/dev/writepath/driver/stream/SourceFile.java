package dev.writepath.driver.stream;

import dev.writepath.format.FileVersion;

/**
 * An input file as it was when a batch took it. Older checkpoints have only the first three
 * components, and the others are then empty.
 *
 * @param id as in {@link FileVersion}, and likewise {@code stamp}
 * @param checksum of its {@code size} bytes
 * @param isRenamed whether those bytes have since moved to another name in the input
 */
record SourceFile(
    String path,
    long size,
    long modificationTime,
    String id,
    String stamp,
    String checksum,
    boolean isRenamed) {
  static SourceFile of(ListedFile file, String checksum) {
    return new SourceFile(
        file.key(),
        file.length(),
        file.status().getModificationTime(),
        file.version().id(),
        file.version().stamp(),
        checksum,
        /* isRenamed= */ false);
  }

  SourceFile at(String newPath) {
    return new SourceFile(newPath, size, modificationTime, id, stamp, checksum, isRenamed);
  }

  SourceFile renamed() {
    return new SourceFile(path, size, modificationTime, id, stamp, checksum, /* isRenamed= */ true);
  }
}
