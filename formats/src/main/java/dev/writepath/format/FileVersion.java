package dev.writepath.format;

import static java.util.Objects.requireNonNull;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.store.Folders;
import dev.writepath.store.LocalPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;

/**
 * What tells one content of a file from the next, without reading it.
 *
 * @param id stays the same through a rename or an append; empty if the store has no such thing
 * @param stamp changes whenever the bytes may have
 */
public record FileVersion(long length, String id, String stamp) {
  /** The option in which a split carries the stamp that its file had when the job was planned. */
  private static final String OPTION = "writepath.fileVersion";

  /** The version of a file that was just listed, unless it is gone since. */
  public static Optional<FileVersion> of(FileStatus file) throws IOException {
    if (Locations.isLocal(file.getPath())) {
      return ofLocal(file.getPath());
    }
    String id = file instanceof HdfsFileStatus hdfs ? Long.toString(hdfs.getFileId()) : "";
    String etag = file instanceof EtagSource object ? object.getEtag() : null;
    String change = etag == null ? Long.toString(file.getModificationTime()) : etag;
    return Optional.of(of(file.getLen(), id, change));
  }

  /** Asks the store, with one call. */
  public static Optional<FileVersion> current(Path file, Configuration conf) throws IOException {
    if (Locations.isLocal(file)) {
      return ofLocal(file);
    }
    Optional<FileStatus> status = Folders.status(file.getFileSystem(conf), file);
    return status.isPresent() ? of(status.get()) : Optional.empty();
  }

  /**
   * Refuses a file that is not as it was planned. Called after a split is read, this vouches for
   * all that was read. A split without a version, such as a table's, passes.
   */
  public static void requireUnchanged(FileSplit split, Configuration conf) throws IOException {
    Optional<String> planned = split.options().find(OPTION);
    if (planned.isPresent()) {
      requireStamp(planned.get(), split.path(), conf);
    }
  }

  /**
   * Blames a failure to read {@code split} on a change to its file, if there was one. Bytes of two
   * versions can look like any damage.
   */
  public static void explain(Exception failure, FileSplit split, Configuration conf) {
    try {
      requireUnchanged(split, conf);
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }

  public static WriteException changed(Path file) {
    return Condition.INPUT_CHANGED.error(
        "The input %s was changed, replaced or removed while the job read it. Run the job again once the file stays as it is.",
        Locations.show(file));
  }

  /** Refuses {@code file} unless it still has this version. */
  public void require(Path file, Configuration conf) throws IOException {
    requireStamp(stamp, file, conf);
  }

  public FileSplit addTo(FileSplit split) {
    return split.withOption(OPTION, stamp);
  }

  private static void requireStamp(String stamp, Path file, Configuration conf) throws IOException {
    if (current(file, conf).filter(now -> now.stamp.equals(stamp)).isEmpty()) {
      throw changed(file);
    }
  }

  /** Tools such as {@code cp -p} set the modification time back. None can set the change time. */
  private static Optional<FileVersion> ofLocal(Path path) throws IOException {
    java.nio.file.Path file = LocalPaths.of(path.toUri().getPath());
    try {
      Map<String, Object> stat = Files.readAttributes(file, "unix:size,ino,lastModifiedTime,ctime");
      long length = (Long) requireNonNull(stat.get("size"));
      return Optional.of(
          of(
              length,
              String.valueOf(stat.get("ino")),
              stat.get("lastModifiedTime") + " " + stat.get("ctime")));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private static FileVersion of(long length, String id, String change) {
    return new FileVersion(length, id, length + " " + id + " " + change);
  }
}
