package dev.writepath.store;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What the rest of a write needs to know about S3, without loading its client. */
public final class S3Stores {
  private static final List<String> SCHEMES = List.of("s3a", "s3", "s3n");
  private static final String STOCK_CLIENT = "org.apache.hadoop.fs.s3a.S3AFileSystem";

  private S3Stores() {}

  /** Whether a qualified path is in S3, where a rename is a copy and a folder is only a prefix. */
  public static boolean holds(Path path) {
    return SCHEMES.stream().anyMatch(scheme -> scheme.equals(path.toUri().getScheme()));
  }

  /**
   * Puts our subclass of S3A wherever the configuration names S3A itself, as many users' settings
   * do, and for the schemes that it gives no client. So call this last. A client of the user's own
   * stays, and its calls are not observed.
   */
  public static void observe(Configuration conf) {
    for (String scheme : SCHEMES) {
      Stores.replaceStockClient(conf, scheme, STOCK_CLIENT, "dev.writepath.s3.S3Store");
    }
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
