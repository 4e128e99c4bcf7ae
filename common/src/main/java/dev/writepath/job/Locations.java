package dev.writepath.job;

import dev.writepath.store.ExactFiles;
import dev.writepath.store.S3Stores;
import dev.writepath.store.UnusableStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Paths as people type and read them. */
public final class Locations {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");

  private Locations() {}

  /** Whether {@code location} begins with a scheme, as {@code hdfs:/} and {@code file:/} do. */
  public static boolean hasScheme(String location) {
    return SCHEME.matcher(location).lookingAt();
  }

  /**
   * The full path that a user means. Without a scheme it is local, as in their shell, whatever
   * {@code fs.defaultFS} says: a variable in the environment must not redirect an overwrite.
   */
  public static Path qualify(String location, Configuration conf) throws IOException {
    if (location.isBlank()) {
      throw Condition.INVALID_ARGUMENT.error("A path is empty. Name a location.");
    }
    if (location.equals("-") && Files.notExists(WorkingFolder.of(conf).resolve(location))) {
      throw Condition.INVALID_ARGUMENT.error(
          "'-' stands for standard input or standard output, but tasks read and write files, in parts and again after a failure. Save an input first, as with 'cat > rows.csv', and name that file. To print rows, use 'writepath cat'.");
    }
    if (hasScheme(location)) {
      return inStore(location, conf);
    }
    java.nio.file.Path absolute = WorkingFolder.of(conf).resolve(location);
    // Hadoop drops "link/.." by spelling alone, where the operating system follows the link.
    return local(location.contains("..") ? followLinks(absolute) : absolute);
  }

  /** Where a path really is, after links. A path in another store, which has none, stays. */
  public static Path real(Path path) throws IOException {
    return isLocal(path) ? local(followLinks(toLocal(path))) : path;
  }

  public static boolean isLink(Path path) {
    return isLocal(path) && Files.isSymbolicLink(toLocal(path));
  }

  public static boolean isLocal(Path path) {
    return ExactFiles.isLocal(path);
  }

  /** Whether {@code path} is {@code folder} or lies under it, by name alone. */
  public static boolean isWithin(Path path, Path folder) {
    Path wanted = S3Stores.canonical(folder);
    for (Path ancestor = S3Stores.canonical(path);
        ancestor != null;
        ancestor = ancestor.getParent()) {
      if (ancestor.equals(wanted)) {
        return true;
      }
    }
    return false;
  }

  /** The path for a message: a local one without its scheme. */
  public static String show(Path path) {
    return isLocal(path) ? path.toUri().getPath() : path.toString();
  }

  private static Path inStore(String location, Configuration conf) throws IOException {
    if (Secrets.hasPassword(location)) {
      // Paths are stored in checkpoints, journals and tables, where a secret cannot be masked.
      throw Condition.INVALID_ARGUMENT.error(
          "The path %s has a password in it. Give credentials in Hadoop's configuration, a credential provider or the environment.",
          location);
    }
    try {
      Path path = new Path(location);
      return path.getFileSystem(conf).makeQualified(path);
    } catch (UnsupportedFileSystemException e) {
      throw noFileSystem(location, e);
    } catch (UnusableStoreException e) {
      throw new WriteException(
          e.isMissing() ? Condition.PATH_NOT_FOUND : Condition.STORE_ERROR, e.getMessage(), e);
    } catch (RuntimeException e) {
      if (e.getCause() instanceof ClassNotFoundException) {
        throw noFileSystem(location, e);
      }
      throw Condition.INVALID_ARGUMENT.error(
          e,
          "Cannot open the store of %s: %s. Check the path, and the configuration in HADOOP_CONF_DIR.",
          location,
          Failures.describe(e));
    }
  }

  private static WriteException noFileSystem(String location, Exception cause) {

    return Condition.STORE_ERROR.error(
        cause,
        "No file system serves %s: %s. Check the scheme, or add its file system with --jars.",
        location,
        Failures.describe(cause));
  }

  private static java.nio.file.Path followLinks(java.nio.file.Path path) throws IOException {
    java.nio.file.Path parent = path.getParent();
    return parent == null || Files.exists(path)
        ? path.toRealPath()
        : followLinks(parent).resolve(path.getFileName());
  }

  private static java.nio.file.Path toLocal(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  private static Path local(java.nio.file.Path absolute) {
    return new Path("file", null, absolute.normalize().toString());
  }
}
