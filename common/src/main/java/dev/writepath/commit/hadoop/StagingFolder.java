package dev.writepath.commit.hadoop;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;

/** The driver's view of a job's staging folder: it moves what tasks staged into place. */
final class StagingFolder {
  private final FileSystem fs;
  private final Path folder;
  private final Logger log;

  StagingFolder(Path folder, Configuration conf, Logger log) throws IOException {
    this.fs = folder.getFileSystem(conf);
    this.folder = folder;
    this.log = log;
  }

  /** Fails unless every partition is here, before any of those that they replace is deleted. */
  void requirePartitions(Set<String> partitions, String committer) throws IOException {
    for (String partition : partitions) {
      Path staged = new Path(folder, partition);
      if (!fs.exists(staged)) {
        throw new IOException(
            "The committer %s left no partition at %s. Use a FileOutputCommitter for a dynamic partition overwrite."
                .formatted(committer, staged));
      }
    }
  }

  /** Moves files to their places outside the output, whose folders an overwrite empties first. */
  void moveAbsolutePathFiles(Map<String, String> files, boolean overwrite) throws IOException {
    log.atDebug().log(
        () -> "Committing files staged for absolute locations " + StagedFiles.scalaText(files));
    Set<Path> parents = new LinkedHashSet<>();
    files.values().forEach(file -> parents.add(new Path(file).getParent()));
    if (overwrite) {
      debug("Clean up absolute partition directories for overwriting: ", parents);
      // Hazard: every old file is gone before the first new one arrives.
      for (Path parent : parents) {
        fs.delete(parent, true);
      }
    }
    debug("Create absolute parent directories: ", parents);
    for (Path parent : parents) {
      fs.mkdirs(parent);
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      rename(
          new Path(file.getKey()),
          new Path(file.getValue()),
          "committing files staged for absolute locations");
    }
  }

  /** Replaces partitions of {@code output} with the staged ones, one at a time. */
  void replacePartitions(Set<String> partitions, Path output) throws IOException {
    debug("Clean up default partition directories for overwriting: ", partitions);
    for (String partition : partitions) {
      Path target = new Path(output, partition);
      // Hazard: a failure between this delete and the rename loses the partition's old rows, and
      // abortJob then deletes its new ones.
      boolean existed = fs.delete(target, true);
      // HDFS does not rename into a missing folder, such as a=1 for a new partition a=1/b=2.
      if (!existed && !fs.exists(target.getParent())) {
        fs.mkdirs(target.getParent());
      }
      rename(
          new Path(folder, partition),
          target,
          "committing files staged for overwriting dynamic partitions");
    }
  }

  void delete() throws IOException {
    fs.delete(folder, true);
  }

  private void rename(Path from, Path to, String activity) throws IOException {
    if (!fs.rename(from, to)) {
      throw new IOException("Failed to rename %s to %s when %s".formatted(from, to, activity));
    }
  }

  private void debug(String label, Set<?> folders) {
    log.atDebug().log(() -> label + StagedFiles.scalaText(folders));
  }
}
