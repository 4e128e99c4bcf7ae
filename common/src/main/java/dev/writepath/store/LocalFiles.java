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
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * System calls, with the outcomes and exceptions that Hadoop's callers expect. Each operation is
 * tried first, and looks around only if that fails.
 */
final class LocalFiles {
  private static final Logger LOG = LoggerFactory.getLogger(LocalFiles.class);
  private static final String MODE = "unix:mode";
  private static final int PERMISSION_BITS = 01777;

  private LocalFiles() {}

  /** A file's attributes, or null if there is no such file. */
  static @Nullable PosixFileAttributes stat(Path path, LinkOption... options) throws IOException {
    try {
      return Files.readAttributes(path, PosixFileAttributes.class, options);
    } catch (AccessDeniedException e) {
      throw denied(path);
    } catch (FileSystemException e) {
      // Also a path that leads through a file, for which the JDK has no exception of its own.
      return null;
    }
  }

  /** A folder's entries, in order of name. */
  static List<Path> entries(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    } catch (AccessDeniedException e) {
      throw denied(folder);
    } catch (NoSuchFileException e) {
      throw cannotOpen(folder, e);
    }
    Collections.sort(entries);
    return entries;
  }

  static FileChannel openToRead(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FileNotFoundException(file + " (Is a directory)");
    }
    try {
      return FileChannel.open(file);
    } catch (FileSystemException e) {
      throw cannotOpen(file, e);
    }
  }

  /** Opens an empty file. Without {@code overwrite}, one of any number of racing callers wins. */
  static FileChannel create(Path file, boolean overwrite) throws IOException {
    try {
      return overwrite
          ? FileChannel.open(
              file,
              StandardOpenOption.WRITE,
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING)
          : FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW);
    } catch (java.nio.file.FileAlreadyExistsException e) {
      throw new FileAlreadyExistsException("File already exists: " + file);
    } catch (FileSystemException e) {
      throw cannotOpen(file, e);
    }
  }

  /** Makes a folder and its missing parents. False if the system refuses. */
  static boolean makeFolders(Path folder, int mode, int parentMode) throws IOException {
    if (Files.isDirectory(folder)) {
      return true;
    }
    Path parent = requireNonNull(folder.getParent());
    if (Files.isRegularFile(parent)) {
      throw new ParentNotDirectoryException("Parent path is not a directory: " + parent);
    }
    if (!makeFolders(parent, parentMode, parentMode)) {
      return false;
    }
    try {
      setMode(Files.createDirectory(folder), mode);
    } catch (java.nio.file.FileAlreadyExistsException e) {
      // Tasks race to make the folders that they share.
      if (!Files.isDirectory(folder)) {
        throw new FileAlreadyExistsException(
            "Destination exists and is not a directory: " + folder);
      }
    } catch (FileSystemException e) {
      LOG.warn("Cannot create the folder {} ({})", folder, reason(e));
      return false;
    }
    return true;
  }

  static void setMode(Path path, int mode) throws IOException {
    // A needless chmod would clear the set-group-id bit that a shared folder hands down.
    if (((int) Files.getAttribute(path, MODE) & PERMISSION_BITS) != mode) {
      Files.setAttribute(path, MODE, mode);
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
      return Files.exists(path, NOFOLLOW_LINKS) && deleteTree(path);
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

  /** The JDK's own exception for this names only the path. */
  private static AccessDeniedException denied(Path path) {
    return new AccessDeniedException(path.toString(), null, "Permission denied");
  }

  private static FileNotFoundException cannotOpen(Path path, FileSystemException cause) {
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
