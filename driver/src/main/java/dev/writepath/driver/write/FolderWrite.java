package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.Guarantees;
import dev.writepath.commit.Precondition;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.session.TaskResults;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.store.IoRunnable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A write that the {@link Preflight} has admitted. It applies the save mode through the protocol,
 * as far as the protocol's {@link Guarantees} reach.
 */
final class FolderWrite {
  private final WriteJob job;
  private final SaveMode mode;
  private final Input input;
  private final FileJob files;
  private final FileCommitProtocol protocol;
  private final Guarantees guarantees;
  private final OutputFolder output;
  private final List<OutputFolder> locations;
  private final Replacement replacement;
  private final Precondition unchanged;

  /**
   * @param locations the folders of the partitions that do not live under {@code output}
   * @param unchanged holds while the folder is such that this write fits it
   */
  FolderWrite(
      WriteJob job,
      SaveMode mode,
      Input input,
      FileJob files,
      FileCommitProtocol protocol,
      Guarantees guarantees,
      OutputFolder output,
      List<OutputFolder> locations,
      Replacement replacement,
      Precondition unchanged) {
    this.job = job;
    this.mode = mode;
    this.input = input;
    this.files = files;
    this.protocol = protocol;
    this.guarantees = guarantees;
    this.output = output;
    this.locations = locations;
    this.replacement = replacement;
    this.unchanged = unchanged;
  }

  Input input() {
    return input;
  }

  FileJob files() {
    return files;
  }

  FileCommitProtocol protocol() {
    return protocol;
  }

  /**
   * Begins the job, has the protocol clear what an overwrite replaces, and runs {@code flow} from
   * its {@code setupJob} on.
   */
  Status run(IoRunnable flow) throws IOException {
    job.begin(
        input,
        Stream.concat(Stream.of(output), locations.stream()).map(OutputFolder::path).toList());
    for (OutputFolder folder : replacement.folders()) {
      if (guarantees.keepsOldRows()) {
        // Name the folder even if it does not exist, since another job may fill it first.
        protocol.deleteWithJob(folder.fs(), folder.path(), true);
      } else if (folder.existed()) {
        // Spark's hazard: the old rows go here, before a new one is written.
        folder.clearWith(protocol);
      }
    }
    try {
      flow.run();
      return Status.COMMITTED;
    } catch (WriteException e) {
      if (guarantees.ordersCommits()
          && mode == SaveMode.IGNORE
          && e.condition() == Condition.PATH_ALREADY_EXISTS) {
        return Status.SKIPPED;
      }
      throw e;
    }
  }

  /** Commits so that the save mode holds now, and not only when the job began. */
  void commitJob(TaskResults tasks) throws IOException {
    Set<Path> otherFolders = replacement.otherFoldersOf(tasks.updatedPartitions());
    if (guarantees.ordersCommits()) {
      protocol.commitOnlyIf(precondition(tasks.updatedPartitions(), otherFolders));
    }
    if (guarantees.keepsOldRows()) {
      delete(otherFolders);
    }
    protocol.commitJob(files.hadoop, tasks.messages());
    if (!guarantees.keepsOldRows()) {
      delete(otherFolders);
    }
  }

  String afterFailure(Condition cause) throws IOException {
    if (guarantees.keepsOldRows()) {
      // A task that cannot write its rows leaves an empty folder, as it does in Spark.
      boolean removes = cause != Condition.TASK_WRITE_FAILED || job.hasUncheckedTypes();
      return output.afterFailure(cause, removes, job.ids().uuid(), locations);
    }
    String state = output.afterFailure(cause, job.ids().uuid(), locations);
    return replacement.isDynamic() && job.reachedCommit()
        ? state + " Partitions that it was replacing may have lost their old rows."
        : state;
  }

  private Precondition precondition(Set<String> partitions, Set<Path> otherFolders) {
    return new Precondition() {
      @Override
      public void check() throws IOException {
        if (output.hasBatchOf(files.request())) {
          // The write starts again, and its preflight skips it.
          throw new FolderChangedException(output);
        }
        unchanged.check();
        if (!otherFolders.containsAll(replacement.otherFoldersOf(partitions))) {
          throw new FolderChangedException(output);
        }
      }

      @Override
      public Optional<String> batchId() {
        return files.request().batchId();
      }

      @Override
      public boolean mustBeFirst() {
        return mode == SaveMode.ERROR_IF_EXISTS || mode == SaveMode.IGNORE;
      }
    };
  }

  private void delete(Set<Path> folders) throws IOException {
    for (Path folder : folders) {
      if (!protocol.deleteWithJob(output.fs(), folder, true) && output.fs().exists(folder)) {
        throw new IOException("Cannot remove the replaced partition " + Locations.show(folder));
      }
    }
  }
}
