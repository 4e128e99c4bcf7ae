package dev.writepath.store;

import static dev.writepath.store.StoreCalls.observe;
import static dev.writepath.store.StoreCalls.observeRename;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.writepath.store.StoreCall.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.security.AccessControlException;

/**
 * Store calls that affect only the path they name, even when other processes change the folder.
 *
 * <p>Hadoop's local file system will not do for that. Its listings follow links and hide checksum
 * files, its rename falls back on a copy over the target, and it deletes a folder recursively once
 * it has seen it empty. So local paths go straight to the operating system.
 */
public final class ExactFiles {
  private ExactFiles() {}

  /**
   * A child of a folder.
   *
   * @param isFolder false for a link, wherever that leads
   * @param modified in milliseconds since the epoch
   */
  public record Entry(Path path, boolean isFolder, long modified) {
    public String name() {
      return path.getName();
    }
  }

  /** Every child of a folder, in name order. Anything that is not a folder has none. */
  public static List<Entry> list(FileSystem fs, Path folder) throws IOException {
    if (isLocal(folder)) {
      return observe(Kind.LIST, folder, () -> listLocal(LocalPaths.of(folder)));
    }
    return Folders.list(fs, folder).stream()
        .filter(child -> !child.getPath().equals(folder))
        .map(child -> new Entry(child.getPath(), child.isDirectory(), child.getModificationTime()))
        .toList();
  }

  /** Opens a file. Only one that is not there gives a {@link FileNotFoundException}. */
  public static InputStream open(FileSystem fs, Path file) throws IOException {
    return isLocal(file)
        ? observe(
            Kind.OPEN,
            file,
            () -> Channels.newInputStream(LocalFiles.openToRead(LocalPaths.of(file))))
        : fs.open(file);
  }

  /** Whether anything is at {@code path}. An error is thrown, and never reported as false. */
  public static boolean exists(FileSystem fs, Path path) throws IOException {
    return isLocal(path)
        ? observe(Kind.STAT, path, () -> LocalFiles.exists(LocalPaths.of(path)))
        : Folders.status(fs, path).isPresent();
  }

  /** Whether {@code path} is a symbolic link. Only a local one can be. */
  public static boolean isLink(Path path) {
    return isLocal(path) && Files.isSymbolicLink(LocalPaths.of(path));
  }

  /**
   * Moves a file to a name that nothing else has. Several callers may make the same move at once.
   *
   * @return false if there is no {@code source} or no folder for {@code target}, or if the target
   *     is there already, as after a copy whose source was never deleted
   */
  public static boolean move(FileSystem fs, Path source, Path target) throws IOException {
    if (isLocal(source)) {
      return observeRename(source, target, () -> moveLocal(fs, source, target));
    }
    try {
      return fs.rename(source, target);
    } catch (FileNotFoundException | FileAlreadyExistsException e) {
      return false;
    }
  }

  /**
   * Whether this process may add to a folder and remove from it, or else create it, as far as the
   * store can say.
   */
  public static boolean mayChange(FileSystem fs, Path folder) throws IOException {
    try {
      if (isLocal(folder)) {
        java.nio.file.Path local = LocalPaths.of(folder);
        if (LocalFiles.isFolder(local)) {
          return Files.isWritable(local) && Files.isExecutable(local);
        }
        return mayChange(fs, folder.getParent());
      }
      // Only HDFS is asked, because the permissions that an object store reports are not real.
      if (isHdfs(folder)) {
        fs.access(folder, FsAction.WRITE_EXECUTE);
      }
      return true;
    } catch (FileNotFoundException e) {
      return mayChange(fs, folder.getParent());
    } catch (AccessControlException e) {
      // The path may be a file, which is not executable. An overwrite removes it from its parent.
      return Folders.status(fs, folder).filter(FileStatus::isFile).isPresent()
          && mayChange(fs, folder.getParent());
    }
  }

  /**
   * Removes a file, a link or an empty folder.
   *
   * @return false if it is a folder with something in it. Otherwise it is gone, or never was.
   */
  public static boolean remove(FileSystem fs, Path path) throws IOException {
    try {
      if (isLocal(path)) {
        return observe(Kind.DELETE, path, () -> removeLocal(LocalPaths.of(path)));
      }
      if (!fs.delete(path, false) && fs.exists(path)) {
        throw new IOException("Cannot delete " + path);
      }
      return true;
    } catch (DirectoryNotEmptyException | PathIsNotEmptyDirectoryException e) {
      return false;
    }
  }

  private static List<Entry> listLocal(java.nio.file.Path folder) throws IOException {
    PosixFileAttributes own = LocalFiles.stat(folder);
    if (own == null || !own.isDirectory()) {
      return List.of();
    }
    List<Entry> entries = new ArrayList<>();
    try {
      for (java.nio.file.Path child : LocalFiles.entries(folder)) {
        PosixFileAttributes found = LocalFiles.stat(child, NOFOLLOW_LINKS);
        if (found != null) {
          long modified = found.lastModifiedTime().toMillis();
          entries.add(new Entry(LocalPaths.toHadoop(child), found.isDirectory(), modified));
        }
      }
    } catch (FileNotFoundException removedMeanwhile) {
      return List.of();
    }
    return entries;
  }

  private static boolean moveLocal(FileSystem fs, Path source, Path target) throws IOException {
    java.nio.file.Path from = LocalPaths.of(source);
    if (!LocalFiles.isFolder(LocalPaths.of(target.getParent())) && LocalFiles.exists(from)) {
      fs.mkdirs(target.getParent());
    }
    try {
      try {
        Sidecars.moveWith(from, LocalPaths.of(target));
      } catch (AtomicMoveNotSupportedException e) {
        moveAcrossDevices(from, target);
      }
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private static void moveAcrossDevices(java.nio.file.Path from, Path target) throws IOException {
    java.nio.file.Path copy =
        LocalPaths.of(target).resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      Files.copy(from, copy, StandardCopyOption.COPY_ATTRIBUTES);
      LocalFiles.sync(copy);
      Sidecars.moveWith(copy, LocalPaths.of(target));
      LocalFiles.sync(LocalPaths.of(target.getParent()));
    } finally {
      Files.deleteIfExists(copy);
    }
    Files.deleteIfExists(from);
  }

  private static boolean removeLocal(java.nio.file.Path path) throws IOException {
    try {
      Files.deleteIfExists(path);
    } catch (FileSystemException e) {
      if (LocalFiles.stat(path, NOFOLLOW_LINKS) != null) {
        throw e;
      }
    }
    Sidecars.discard(path);
    return true;
  }

  /** Whether a qualified path is on this machine's disk. */
  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  /** Whether a qualified path is in HDFS, under any of the names that it goes by. */
  static boolean isHdfs(Path path) {
    return Set.of("hdfs", "webhdfs", "swebhdfs", "viewfs").contains(path.toUri().getScheme());
  }
}
