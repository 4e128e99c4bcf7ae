package dev.writepath.store;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.apache.hadoop.fs.FileSystem;

/**
 * Put-if-absent on a local disk. A rename there replaces its target, whereas a hard link fails on
 * one. FAT, SMB and most FUSE mounts have no hard links, and there a lock guards the rename.
 */
final class LocalCreate {
  /** A file lock excludes only other processes, so threads also need this lock. */
  private static final Object IN_PROCESS = new Object();

  private LocalCreate() {}

  /** Creates {@code target} by way of the free name {@code temporary}, durably. */
  static boolean put(
      FileSystem fs,
      org.apache.hadoop.fs.Path temporary,
      org.apache.hadoop.fs.Path target,
      AtomicFiles.Contents contents)
      throws IOException {
    Path draft = LocalPaths.of(temporary);
    Path file = LocalPaths.of(target);
    Path folder = requireNonNull(file.getParent());
    if (!LocalFiles.isFolder(folder)) {
      fs.mkdirs(target.getParent());
      for (Path up = folder.getParent(); up != null; up = up.getParent()) {
        LocalFiles.sync(up);
      }
    }
    try {
      write(draft, contents);
      if (!publish(draft, file)) {
        return false;
      }
    } finally {
      Files.deleteIfExists(draft);
    }
    // The checksum of a deleted file of this name would make the new one look corrupt.
    Sidecars.discard(file);
    LocalFiles.sync(folder);
    return true;
  }

  private static void write(Path file, AtomicFiles.Contents contents) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
      contents.writeTo(out);
      out.flush();
      channel.force(true);
    } catch (FileSystemException e) {
      throw LocalFiles.explained(file, e);
    }
  }

  private static boolean publish(Path draft, Path file) throws IOException {
    try {
      Files.createLink(file, draft);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (FileSystemException e) {
      // If links work, the error was transient. Other writers still link, and would ignore a lock.
      if (canLink(draft)) {
        throw e;
      }
      return renameUnderLock(draft, file);
    }
  }

  private static boolean canLink(Path draft) throws IOException {
    try {
      Files.delete(Files.createLink(draft.resolveSibling(draft.getFileName() + "2"), draft));
      return true;
    } catch (FileSystemException e) {
      return false;
    }
  }

  /**
   * The lock is released if its process dies. The lock file is deleted only once the target exists.
   * Two callers may then lock different files, but both find the target and neither renames.
   */
  static boolean renameUnderLock(Path draft, Path file) throws IOException {
    Path lock = file.resolveSibling("." + file.getFileName() + ".lock");
    synchronized (IN_PROCESS) {
      try (FileChannel channel =
              FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          FileLock held = channel.lock()) {
        boolean isFirst = !LocalFiles.exists(file, LinkOption.NOFOLLOW_LINKS);
        if (isFirst) {
          Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        Files.deleteIfExists(lock);
        return isFirst;
      }
    }
  }
}
