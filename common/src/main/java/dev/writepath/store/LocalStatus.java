package dev.writepath.store;

import java.io.IOException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The result of one {@code stat}. It looks up the names of owner and group only when asked. */
final class LocalStatus extends FileStatus {
  private static final long serialVersionUID = 1L;

  private final transient PosixFileAttributes attributes;

  LocalStatus(Path path, PosixFileAttributes attributes, long blockSize) {
    super(
        attributes.size(),
        attributes.isDirectory(),
        1,
        blockSize,
        attributes.lastModifiedTime().toMillis(),
        attributes.lastAccessTime().toMillis(),
        permission(attributes),
        null,
        null,
        path);
    this.attributes = attributes;
  }

  @Override
  public String getOwner() {
    return attributes.owner().getName();
  }

  @Override
  public String getGroup() {
    return attributes.group().getName();
  }

  private Object writeReplace() throws IOException {
    return new FileStatus(this);
  }

  private static FsPermission permission(PosixFileAttributes attributes) {
    int mode = 0;
    for (PosixFilePermission permission : attributes.permissions()) {
      // The constants are declared from the highest bit, the owner's read, to the lowest.
      mode |= 0400 >> permission.ordinal();
    }
    return new FsPermission((short) mode);
  }
}
