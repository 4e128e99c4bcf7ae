package dev.writepath.store;

import java.io.IOException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The result of one {@code stat}. It looks up the names of owner and group only when asked. */
final class LocalStatus extends FileStatus {
  private static final long serialVersionUID = 1L;

  private final transient PosixFileAttributes attributes;

  LocalStatus(Path path, PosixFileAttributes attributes, long blockSize) {
    super(
        attributes.isSymbolicLink() ? 0 : attributes.size(),
        attributes.isDirectory(),
        1,
        blockSize,
        attributes.lastModifiedTime().toMillis(),
        attributes.lastAccessTime().toMillis(),
        FsPermission.valueOf("-" + PosixFilePermissions.toString(attributes.permissions())),
        null,
        null,
        path);
    this.attributes = attributes;
  }

  /** What this is, if it is neither a file nor a folder. */
  Optional<String> specialKind() {
    if (attributes.isSymbolicLink()) {
      return Optional.of("a link to something that is not there");
    }
    return attributes.isOther() ? Optional.of("a pipe, a socket or a device") : Optional.empty();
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
}
