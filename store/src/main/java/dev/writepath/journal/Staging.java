package dev.writepath.journal;

import dev.writepath.store.ExactFiles;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The hidden folder where one job's tasks write, each attempt in a folder of its own. */
final class Staging {
  /** Keeps the folder non-empty while the job runs, so that an aborted attempt cannot remove it. */
  private static final String PIN = "_RUNNING";

  private final FileSystem fs;
  private final Path output;
  private final Path folder;

  /** The staging of the job {@code jobId}, which no other job may share. */
  Staging(FileSystem fs, Path output, String jobId) {
    this.fs = fs;
    this.output = fs.makeQualified(output);
    this.folder = new Path(this.output, HiddenNames.STAGING_PREFIX + jobId);
  }

  /** Creates the folder, and the output if need be. */
  void create() throws IOException {
    fs.create(new Path(folder, PIN), false).close();
  }

  /** Starts the attempt {@code attemptId}, which no other attempt of the job may share. */
  Attempt attempt(String attemptId) {
    return new Attempt(new Path(folder, attemptId));
  }

  Path folder() {
    return folder;
  }

  /**
   * One attempt's files. They are staged under their final names. If the store refuses a name, the
   * task then fails, and not a commit that is already decided.
   */
  final class Attempt {
    private final Path own;
    private final Map<String, String> files = new LinkedHashMap<>();

    private Attempt(Path own) {
      this.own = own;
    }

    /** Where to write the file {@code name} of a partition, or of the output itself. */
    String stage(Optional<String> partition, String name) {
      String relative = partition.map(dir -> dir + "/").orElse("") + name;
      return add(new Path(own + "/" + relative), new Path(output + "/" + relative));
    }

    /** Where to write the file {@code name} of a partition that has a location of its own. */
    String stageFor(Path location, String name) {
      Path destination = fs.makeQualified(new Path(location + "/" + name));
      return add(new Path(own + "/_elsewhere" + destination.toUri().getPath()), destination);
    }

    /** From each staged file to its destination. */
    Map<String, String> files() {
      return new LinkedHashMap<>(files);
    }

    /** Removes the files. Not for an attempt whose files the driver may have accepted. */
    void discard() throws IOException {
      fs.delete(own, true);
      // An attempt that outlived its job has created the job's folder again by writing to it.
      ExactFiles.remove(fs, folder);
    }

    private String add(Path staged, Path destination) {
      files.put(staged.toString(), destination.toString());
      return staged.toString();
    }
  }
}
