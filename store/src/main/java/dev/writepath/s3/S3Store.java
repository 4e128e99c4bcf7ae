package dev.writepath.s3;

import dev.writepath.store.IoCallable;
import dev.writepath.store.StoreCall.Kind;
import dev.writepath.store.StoreCalls;
import java.io.IOException;
import java.net.URI;
import java.util.EnumSet;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.impl.OpenFileParameters;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.WriteOperationHelper;
import org.apache.hadoop.fs.s3a.impl.CreateFileBuilder;
import org.apache.hadoop.fs.store.audit.AuditSpan;
import org.apache.hadoop.util.Progressable;

/**
 * The file system behind {@code s3a:} paths: Hadoop's own, with each call passing {@link
 * StoreCalls} once. It is a subclass, because the S3A committers accept no other type.
 *
 * <p>S3A's thread pools outlive a task, and keep the observer of the one that started them. So only
 * calls on the caller's thread are shown, and what a pool does to serve one is part of it.
 */
public class S3Store extends S3AFileSystem {
  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    ConnectionCheck.check(this, getS3Client(), name);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return observe(Kind.OPEN, path, () -> super.open(path, bufferSize));
  }

  @Override
  public CompletableFuture<FSDataInputStream> openFileWithOptions(
      Path path, OpenFileParameters parameters) throws IOException {
    return observe(Kind.OPEN, path, () -> super.openFileWithOptions(path, parameters));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return observe(
        Kind.CREATE,
        path,
        () ->
            super.create(
                path, permission, overwrite, bufferSize, replication, blockSize, progress));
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
  public FSDataOutputStreamBuilder<?, ?> createFile(Path path) {
    return new ObservedCreate(
        this, makeQualified(path), (CreateFileBuilder) super.createFile(path));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> super.getFileStatus(path));
  }

  @Override
  public boolean exists(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> super.exists(path));
  }

  @SuppressWarnings("deprecation") // Hadoop deprecates the call, and still makes it.
  @Override
  public boolean isDirectory(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> super.isDirectory(path));
  }

  @SuppressWarnings("deprecation") // Hadoop deprecates the call, and still makes it.
  @Override
  public boolean isFile(Path path) throws IOException {
    return observe(Kind.STAT, path, () -> super.isFile(path));
  }

  /** The magic committer keeps the length of a pending file in an attribute. */
  @Override
  public byte[] getXAttr(Path path, String name) throws IOException {
    return observe(Kind.STAT, path, () -> super.getXAttr(path, name));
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
  public RemoteIterator<LocatedFileStatus> listLocatedStatus(Path path, PathFilter filter)
      throws IOException {
    return observe(Kind.LIST, path, () -> super.listLocatedStatus(path, filter));
  }

  @Override
  public RemoteIterator<LocatedFileStatus> listFiles(Path path, boolean recursive)
      throws IOException {
    return observe(Kind.LIST, path, () -> super.listFiles(path, recursive));
  }

  @Override
  public ContentSummary getContentSummary(Path path) throws IOException {
    return observe(Kind.LIST, path, () -> super.getContentSummary(path));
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
    return StoreCalls.observeRename(
        makeQualified(source), makeQualified(target), () -> super.rename(source, target));
  }

  @Override
  public WriteOperationHelper createWriteOperationHelper(AuditSpan span) {
    return new ObservedUploads(this, span);
  }

  final <T> T observe(Kind kind, Path path, IoCallable<T> body) throws IOException {
    return StoreCalls.observe(kind, makeQualified(path), body);
  }
}
