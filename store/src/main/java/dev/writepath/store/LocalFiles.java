package dev.writepath.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * System calls, with the outcomes and exceptions that Hadoop's callers expect. Each operation makes
 * its call first, and inspects the path only to explain a failure.
 */
final class LocalFiles {
  private static final Logger LOG = LoggerFactory.getLogger(LocalFiles.class);
  private static final String MODE = "unix:mode";
  private static final int PERMISSION_BITS = 01777;
  private static final int SET_GROUP_ID = 02000;

  private LocalFiles() {}

  /** A file's attributes, or null if there is no such file. Any other failure is thrown. */
  static @Nullable PosixFileAttributes stat(Path path, LinkOption... options) throws IOException {
    try {
      return Files.readAttributes(path, PosixFileAttributes.class, options);
    } catch (FileSystemException e) {
      if (meansAbsent(path, e)) {
        return null;
      }
      throw explained(path, e);
    }
  }

  static boolean exists(Path path, LinkOption... options) throws IOException {
    return stat(path, options) != null;
  }

  static boolean isFolder(Path path) throws IOException {
    PosixFileAttributes found = stat(path);
    return found != null && found.isDirectory();
  }

  /**
   * Whether a failure is ENOENT or ENOTDIR. The JDK has no exception for the second, and its text
   * depends on the locale, so the parent is asked whether it is a folder.
   */
  static boolean meansAbsent(Path path, FileSystemException failure) throws IOException {
    if (failure instanceof NoSuchFileException) {
      return true;
    }
    Path parent = path.getParent();
    return !(failure instanceof AccessDeniedException) && parent != null && !isFolder(parent);
  }

  /** Forces a file or a folder to the disk. Returns false if there is nothing to force. */
  static boolean sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
      return true;
    } catch (NoSuchFileException gone) {
      return false;
    } catch (IOException e) {
      // A folder above the output may be closed to us, and some mounts sync no folder at all.
      if (isFolder(path) && (e instanceof AccessDeniedException || isUnsupported(e))) {
        return false;
      }
      throw e instanceof FileSystemException failure
          ? explained(path, failure)
          : new FileSystemException(path.toString(), null, e.getMessage());
    }
  }

  /** The JDK gives no errno, only localized text. Syncing /dev/null yields the text for EINVAL. */
  private static boolean isUnsupported(IOException failure) {
    try (FileChannel device = FileChannel.open(Path.of("/dev/null"))) {
      device.force(true);
      return false;
    } catch (IOException invalid) {
      return Objects.equals(invalid.getMessage(), failure.getMessage())
          || String.valueOf(failure.getMessage()).contains("not supported");
    }
  }

  /** A folder's entries, in order of name. */
  static List<Path> entries(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    } catch (FileSystemException e) {
      throw cannotOpen(folder, e);
    }
    Collections.sort(entries);
    return entries;
  }

  static FileChannel openToRead(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw isAFolder(file);
    }
    try {
      return FileChannel.open(file);
    } catch (FileSystemException e) {
      throw cannotOpen(file, e);
    }
  }

  /** Opens an empty file. Without {@code overwrite}, one of any number of racing callers wins. */
  static FileChannel create(Path file, boolean overwrite, LocalMode mode) throws IOException {
    Set<StandardOpenOption> options =
        overwrite
            ? Set.of(
                StandardOpenOption.WRITE,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING)
            : Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW);
    try {
      return FileChannel.open(file, options, mode.atCreation());
    } catch (java.nio.file.FileAlreadyExistsException e) {
      throw new FileAlreadyExistsException("File already exists: " + file);
    } catch (FileSystemException e) {
      throw isFolder(file) ? isAFolder(file) : cannotOpen(file, e);
    }
  }

  /** Makes a folder and its missing parents. */
  static void makeFolders(Path folder, LocalMode mode, LocalMode parentMode) throws IOException {
    if (isFolder(folder)) {
      return;
    }
    Path parent = requireNonNull(folder.getParent());
    if (Files.isRegularFile(parent)) {
      throw new ParentNotDirectoryException("Parent path is not a directory: " + parent);
    }
    makeFolders(parent, parentMode, parentMode);
    try {
      mode.afterCreation(Files.createDirectory(folder, mode.atCreation()));
    } catch (java.nio.file.FileAlreadyExistsException e) {
      // Tasks race to make the folders that they share.
      if (!isFolder(folder)) {
        throw new FileAlreadyExistsException(
            "Destination exists and is not a directory: " + folder);
      }
    } catch (NoSuchFileException e) {
      // A job that failed has just removed the empty parent.
      if (exists(parent)) {
        throw explained(folder, e);
      }
      makeFolders(folder, mode, parentMode);
    } catch (FileSystemException e) {
      throw explained(folder, e);
    }
  }

  static void setMode(Path path, int mode) throws IOException {
    int old = (int) Files.getAttribute(path, MODE);
    if ((old & PERMISSION_BITS) != mode) {
      // Keep the setgid bit, through which a shared folder passes its group to new files.
      Files.setAttribute(path, MODE, mode | (old & SET_GROUP_ID));
    }
  }

  /**
   * Deletes a file or a folder. A symbolic link is removed, and what it points to is left alone.
   *
   * @return false if there was nothing to delete, or something remains
   */
  static boolean delete(Path path, boolean recursive) throws IOException {
    try {
      return Files.deleteIfExists(path);
    } catch (DirectoryNotEmptyException e) {
      if (!recursive) {
        throw new PathIsNotEmptyDirectoryException(path.toString());
      }
      return deleteTree(path);
    } catch (FileSystemException e) {
      return exists(path, NOFOLLOW_LINKS) && deleteTree(path);
    }
  }

  /** Goes on past a failure, as Hadoop does: committers rely on a cleanup that does not throw. */
  private static boolean deleteTree(Path path) {
    try {
      if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
        for (Path entry : entries(path)) {
          deleteTree(entry);
        }
      }
      Files.deleteIfExists(path);
      return true;
    } catch (FileNotFoundException e) {
      return true;
    } catch (DirectoryNotEmptyException e) {
      return false;
    } catch (IOException e) {
      LOG.warn("Cannot delete {} ({})", path, reason(e));
      return false;
    }
  }

  /** The JDK's own exception for a denied access names only the path. */
  static FileSystemException explained(Path path, FileSystemException failure) {
    return failure instanceof AccessDeniedException
        ? new AccessDeniedException(path.toString(), null, reason(failure))
        : failure;
  }

  private static FileNotFoundException isAFolder(Path path) {
    return new FileNotFoundException(path + " (Is a directory)");
  }

  /** Hadoop's callers take this exception for a missing file, so nothing else may become one. */
  private static IOException cannotOpen(Path path, FileSystemException cause) throws IOException {
    if (!meansAbsent(path, cause)) {
      return explained(path, cause);
    }
    FileNotFoundException error = new FileNotFoundException(path + " (" + reason(cause) + ")");
    error.initCause(cause);
    return error;
  }

  private static String reason(IOException error) {
    if (error instanceof AccessDeniedException) {
      return "Permission denied";
    }
    if (error instanceof NoSuchFileException) {
      return "No such file or directory";
    }
    return error instanceof FileSystemException failure && failure.getReason() != null
        ? failure.getReason()
        : error.toString();
  }
}
