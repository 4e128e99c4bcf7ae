package dev.writepath.store;

import java.util.List;
import org.apache.hadoop.fs.Path;

/** What the rest of a write needs to know about S3, without loading its client. */
public final class S3Stores {
  static final List<String> SCHEMES = List.of("s3a", "s3", "s3n");

  private S3Stores() {}

  /** Whether a qualified path is in S3, where a rename is a copy and a folder is only a prefix. */
  public static boolean holds(Path path) {
    return SCHEMES.stream().anyMatch(scheme -> scheme.equals(path.toUri().getScheme()));
  }

  /**
   * Rewrites {@code s3:} and {@code s3n:} to {@code s3a:}, so that equal locations compare equal.
   */
  public static Path canonical(Path path) {
    return holds(path)
        ? new Path("s3a", path.toUri().getAuthority(), path.toUri().getPath())
        : path;
  }
}
