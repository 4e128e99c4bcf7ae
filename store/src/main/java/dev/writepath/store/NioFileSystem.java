package dev.writepath.store;

import static dev.writepath.store.StoreCalls.action;
import static dev.writepath.store.StoreCalls.observe;
import static dev.writepath.store.StoreCalls.observeRename;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.writepath.store.StoreCall.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's local semantics on NIO. Without its native library Hadoop starts a {@code chmod} for
 * each file and folder, and an {@code ls} or {@code readlink} to describe one; this starts nothing.
 * Each request passes {@link StoreCalls} once, and keeps {@link Sidecars} in step.
 */
final class NioFileSystem extends RawLocalFileSystem {
  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return observe(
        Kind.OPEN,
        path,
        () -> {
          ChannelInput input = new ChannelInput(LocalFiles.openToRead(local(path)));
          return new FSDataInputStream(new BufferedFSInputStream(input, bufferSize));
        });
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return create(path, null, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      @Nullable FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return observe(
        Kind.CREATE,
        path,
        () -> {
          java.nio.file.Path file = local(path);
          makeParent(file);
          return createFile(file, permission, overwrite);
        });
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return observe(Kind.CREATE, path, () -> createFile(local(path), permission, overwrite));
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    boolean overwrite = flags.contains(CreateFlag.OVERWRITE);
    return createNonRecursive(
        path, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public boolean exists(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> LocalFiles.exists(local(path)));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> status(path));
  }

  @Override
  public FileStatus getFileLinkStatus(Path path) throws IOException {
    return observe(
        Kind.STAT,
        path,
        () -> {
          FileStatus status = status(path, NOFOLLOW_LINKS);
          java.nio.file.Path link = local(path);
          if (Files.isSymbolicLink(link)) {
            status.setSymlink(
                LocalPaths.toHadoop(link.resolveSibling(Files.readSymbolicLink(link))));
          }
          return status;
        });
  }

  @Override
  public Path getLinkTarget(Path path) throws IOException {
    return getFileLinkStatus(path).getSymlink();
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return observe(
        Kind.LIST,
        path,
        () -> {
          java.nio.file.Path folder = local(path);
          return LocalFiles.isFolder(folder) ? list(folder) : new FileStatus[] {status(path)};
        });
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    return mkdirs(path, null);
  }

  @Override
  public boolean mkdirs(Path path, @Nullable FsPermission permission) throws IOException {
    return observe(Kind.MKDIRS, path, () -> makeFolders(local(path), permission));
  }

  /**
   * Replaces a file or an empty folder, moves into any other folder, and makes missing parents.
   *
   * @throws FileNotFoundException if there is no {@code source}
   */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return observeRename(
        source,
        target,
        () -> tryMove(local(source), local(target)) || moveOtherwise(source, target));
  }

  @Deprecated
  @Override
  protected void rename(Path source, Path target, Rename... options) throws IOException {
    observeRename(source, target, action(() -> super.rename(source, target, options)));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return observe(
        Kind.DELETE,
        path,
        () -> {
          java.nio.file.Path file = local(path);
          boolean deleted = LocalFiles.delete(file, recursive);
          if (deleted) {
            Sidecars.discard(file);
          }
          return deleted;
        });
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    LocalFiles.setMode(local(path), permission.toShort());
  }

  @Override
  public void setOwner(Path path, @Nullable String user, @Nullable String group)
      throws IOException {
    java.nio.file.Path file = local(path);
    UserPrincipalLookupService names = file.getFileSystem().getUserPrincipalLookupService();
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (user != null) {
      view.setOwner(names.lookupPrincipalByName(user));
    }
    if (group != null) {
      view.setGroup(names.lookupPrincipalByGroupName(group));
    }
  }

  private FSDataOutputStream createFile(
      java.nio.file.Path file, @Nullable FsPermission permission, boolean overwrite)
      throws IOException {
    LocalMode mode = mode(permission != null ? permission : FsPermission.getFileDefault());
    FileChannel channel = LocalFiles.create(file, overwrite, mode);
    try {
      Sidecars.discard(file);
      mode.afterCreation(file);
    } catch (IOException e) {
      IOUtils.closeStream(channel);
      throw e;
    }
    return new FSDataOutputStream(
        new ChannelOutput(LocalPaths.toHadoop(file), channel), statistics);
  }

  private void makeParent(java.nio.file.Path path) throws IOException {
    java.nio.file.Path parent = path.getParent();
    if (parent != null) {
      makeFolders(parent, null);
    }
  }

  private boolean makeFolders(java.nio.file.Path folder, @Nullable FsPermission permission)
      throws IOException {
    LocalMode usual = mode(FsPermission.getDirDefault());
    LocalFiles.makeFolders(folder, permission == null ? usual : mode(permission), usual);
    return true;
  }

  private LocalMode mode(FsPermission permission) {
    return LocalMode.of(permission, getConf());
  }

  private FileStatus status(Path path, LinkOption... options) throws IOException {
    java.nio.file.Path file = local(path);
    PosixFileAttributes attributes = LocalFiles.stat(file, options);
    if (attributes == null) {
      throw new FileNotFoundException("File " + path + " does not exist");
    }
    return new LocalStatus(LocalPaths.toHadoop(file), attributes, getDefaultBlockSize(path));
  }

  private FileStatus[] list(java.nio.file.Path folder) throws IOException {
    long blockSize = getDefaultBlockSize(getWorkingDirectory());
    List<FileStatus> statuses = new ArrayList<>();
    for (java.nio.file.Path entry : LocalFiles.entries(folder)) {
      if (Sidecars.isSidecar(entry.getFileName().toString())) {
        continue;
      }
      // A link to nothing is listed as itself. What has no attributes at all was deleted meanwhile.
      PosixFileAttributes attributes = LocalFiles.stat(entry);
      attributes = attributes != null ? attributes : LocalFiles.stat(entry, NOFOLLOW_LINKS);
      if (attributes != null) {
        statuses.add(new LocalStatus(LocalPaths.toHadoop(entry), attributes, blockSize));
      }
    }
    return statuses.toArray(FileStatus[]::new);
  }

  /**
   * Hadoop copies whenever a rename fails. This gives the same result, and renames where it can.
   */
  private boolean moveOtherwise(Path source, Path target) throws IOException {
    FileStatus status = status(source);
    java.nio.file.Path from = local(source);
    java.nio.file.Path to = local(target);
    if (LocalFiles.isFolder(to)) {
      java.nio.file.Path inside = to.resolve(from.getFileName());
      if (status.isFile()) {
        return tryMove(from, inside) || moveByCopy(status, LocalPaths.toHadoop(inside));
      }
      return (!LocalFiles.exists(inside) && tryMove(from, inside)) || moveByCopy(status, target);
    }
    if (!to.startsWith(from) && !LocalFiles.exists(requireNonNull(to.getParent()))) {
      makeParent(to);
    }
    return tryMove(from, to) || moveByCopy(status, target);
  }

  /** Crosses devices, and throws what Hadoop throws for a move that makes no sense. */
  private boolean moveByCopy(FileStatus source, Path target) throws IOException {
    return FileUtil.copy(this, source, this, target, true, true, getConf());
  }

  private static boolean tryMove(java.nio.file.Path from, java.nio.file.Path to)
      throws IOException {
    try {
      Sidecars.moveWith(from, to);
      return true;
    } catch (FileSystemException e) {
      return false;
    }
  }

  private java.nio.file.Path local(Path path) {
    checkPath(path);
    Path absolute = path.isAbsolute() ? path : new Path(getWorkingDirectory(), path);
    return LocalPaths.of(absolute);
  }
}
