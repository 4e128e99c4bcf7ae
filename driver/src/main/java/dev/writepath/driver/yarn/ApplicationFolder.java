package dev.writepath.driver.yarn;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Locations;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.URL;

/** An application's private folder, from which the node managers fetch what executors run. */
final class ApplicationFolder {
  private static final Setting<String> PARENT = Setting.text("spark.yarn.stagingDir", "");
  private static final FsPermission PRIVATE = FsPermission.createImmutable((short) 0700);

  private final FileSystem files;
  private final Path folder;
  private boolean created;

  private ApplicationFolder(FileSystem files, Path folder) {
    this.files = files;
    this.folder = folder;
  }

  /** Chooses the folder, and does not yet create it. */
  static ApplicationFolder of(
      ApplicationId application, ResourceManager manager, Settings settings) {
    String given = settings.get(PARENT);
    try {
      FileSystem files =
          given.isBlank()
              ? FileSystem.get(manager.conf())
              : new Path(given).getFileSystem(manager.conf());
      Path parent = given.isBlank() ? files.getHomeDirectory() : new Path(given);
      Path folder = files.makeQualified(new Path(parent, ".writepath-staging-" + application));
      if (given.isBlank() && Locations.isLocal(folder) && !manager.isOnLoopback()) {
        throw new IOException(
            "fs.defaultFS is this machine's disk, which YARN's nodes cannot read");
      }
      return new ApplicationFolder(files, folder);
    } catch (IOException | IllegalArgumentException e) {
      throw unusable(given.isBlank() ? "your home folder" : given, e);
    }
  }

  Path folder() {
    return folder;
  }

  void create() {
    try {
      if (!files.mkdirs(folder, PRIVATE)) {
        throw new IOException("the folder was not created");
      }
      created = true;
    } catch (IOException e) {
      throw unusable(folder.getParent(), e);
    }
  }

  /** Writes the archive, which each node then unpacks once for all its containers. */
  LocalResource upload(ExecutorArchive archive) throws IOException {
    Path file = new Path(folder, "writepath.zip");
    // Unlike create, this does not bring back a folder that was removed meanwhile.
    try (OutputStream out = files.createFile(file).build()) {
      archive.writeTo(out);
    }
    FileStatus status = files.getFileStatus(file);
    return LocalResource.newInstance(
        URL.fromPath(file),
        LocalResourceType.ARCHIVE,
        LocalResourceVisibility.APPLICATION,
        status.getLen(),
        status.getModificationTime());
  }

  void remove() throws IOException {
    if (created && !files.delete(folder, true) && files.exists(folder)) {
      throw new IOException("it is still there");
    }
  }

  private static WriteException unusable(Object parent, Exception cause) {
    return Condition.STORE_ERROR.error(
        cause,
        "Cannot stage the executors' jars in %s: %s. Name a folder that you can write and every node can read in %s.",
        parent,
        Failures.describe(cause).lines().findFirst().orElse(""),
        PARENT.key());
  }
}
