package dev.writepath.store;

import static dev.writepath.store.StoreCalls.action;
import static dev.writepath.store.StoreCalls.observe;
import static dev.writepath.store.StoreCalls.observeRename;

import dev.writepath.store.StoreCall.Kind;
import java.io.IOException;
import java.util.EnumSet;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Options.ChecksumOpt;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/**
 * The file system behind {@code hdfs:} paths: Hadoop's own client, with each request passing {@link
 * StoreCalls} once. It is a subclass, so that code which asks for HDFS by type still finds it.
 *
 * <p>Refer to it by name only, or a local job loads the HDFS client.
 */
public final class HdfsStore extends DistributedFileSystem {
  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return observe(Kind.OPEN, path, () -> super.open(path, bufferSize));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress,
      ChecksumOpt checksum)
      throws IOException {
    boolean sync = Durability.syncsOnClose();
    EnumSet<CreateFlag> all = EnumSet.copyOf(flags);
    if (sync) {
      // An hsync reaches only the block that is open. This flag syncs the blocks before it.
      all.add(CreateFlag.SYNC_BLOCK);
    }
    FSDataOutputStream out =
        observe(
            Kind.CREATE,
            path,
            () ->
                super.create(
                    path, permission, all, bufferSize, replication, blockSize, progress, checksum));
    return sync ? new SyncedOnClose(makeQualified(path), out) : out;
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
    return observe(
        Kind.CREATE,
        path,
        () ->
            super.createNonRecursive(
                path, permission, flags, bufferSize, replication, blockSize, progress));
  }

  @Override
  public boolean exists(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> super.exists(path));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> super.getFileStatus(path));
  }

  @Override
  public FileStatus getFileLinkStatus(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> super.getFileLinkStatus(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return observe(Kind.LIST, path, () -> super.listStatus(path));
  }

  @Override
  public RemoteIterator<FileStatus> listStatusIterator(Path path) throws IOException {
    return observe(Kind.LIST, path, () -> super.listStatusIterator(path));
  }

  @Override
  protected RemoteIterator<LocatedFileStatus> listLocatedStatus(Path path, PathFilter filter)
      throws IOException {
    return observe(Kind.LIST, path, () -> super.listLocatedStatus(path, filter));
  }

  @Override
  public ContentSummary getContentSummary(Path path) throws IOException {
    return observe(Kind.LIST, path, () -> super.getContentSummary(path));
  }

  @Override
  public boolean mkdir(Path path, FsPermission permission) throws IOException {
    return observe(Kind.MKDIRS, path, () -> super.mkdir(path, permission));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return observe(Kind.MKDIRS, path, () -> super.mkdirs(path, permission));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return observe(Kind.DELETE, path, () -> super.delete(path, recursive));
  }

  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return observeRename(source, target, () -> super.rename(source, target));
  }

  @Override
  @SuppressWarnings("deprecation")
  public void rename(Path source, Path target, Rename... options) throws IOException {
    observeRename(source, target, action(() -> super.rename(source, target, options)));
  }
}
