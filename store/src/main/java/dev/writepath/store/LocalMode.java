package dev.writepath.store;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The permissions of a new local file or folder. The system's own rules apply: the umask of the
 * process, and a folder's default ACL and group. If the user has changed Hadoop's umask setting,
 * that applies instead.
 *
 * @param isExact whether to set {@code bits} as they are
 */
record LocalMode(int bits, boolean isExact) {
  private static final int STICKY = 01000;

  /**
   * @param requested usually has Hadoop's umask applied already, and carries the unmasked value too
   */
  static LocalMode of(FsPermission requested, Configuration conf) {
    FsPermission umask = FsPermission.getUMask(conf);
    int masked = requested.applyUMask(umask).toShort();
    if (umask.toShort() != FsPermission.DEFAULT_UMASK || (masked & STICKY) != 0) {
      return new LocalMode(masked, true);
    }
    return new LocalMode(
        Objects.requireNonNullElse(requested.getUnmasked(), requested).toShort(), false);
  }

  FileAttribute<Set<PosixFilePermission>> atCreation() {
    String symbolic = new FsPermission((short) (bits & 0777)).toString();
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(symbolic));
  }

  void afterCreation(Path path) throws IOException {
    if (isExact) {
      LocalFiles.setMode(path, bits);
    }
  }
}
