package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.journal.JournalCommitProtocol;
import dev.writepath.commit.journal.Journals;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Condition;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteResult;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** What a batch write does differently under the {@code journal} protocol. */
final class JournalRules {
  private final boolean apply;

  /** The rules of a job whose protocol is settled. Under any other protocol they change nothing. */
  JournalRules(WriteJob job) {
    String protocol = job.settings().get(FileCommitProtocol.PROTOCOL_CLASS);
    this.apply = JournalCommitProtocol.class.isAssignableFrom(FileCommitProtocol.resolve(protocol));
  }

  /** A write, from {@code setupJob} to {@code commitJob}. */
  @FunctionalInterface
  interface Write {
    void run() throws IOException;
  }

  /** Whether the protocol keeps old rows until it has committed the new. */
  boolean keepsOldRows() {
    return apply;
  }

  /** Refuses what the protocol could refuse only once the job has begun. */
  void check(OutputFolder output, List<OutputFolder> locations, Configuration conf)
      throws IOException {
    if (!apply) {
      return;
    }
    Journals.open(output.path(), conf);
    for (OutputFolder location : locations) {
      if (!location.fs().getUri().equals(output.fs().getUri())) {
        throw new WriteException(
            Condition.UNSUPPORTED_FEATURE,
            "A partition cannot live in %s: the protocol renames files to it from the output, which is on another file system. Give it another folder."
                .formatted(location));
      }
    }
  }

  /** Has the protocol clear a folder that an overwrite replaces. */
  void clear(OutputFolder folder, FileCommitProtocol protocol) throws IOException {
    if (apply) {
      // Even one that is not there, since another job may fill it before this one commits.
      protocol.deleteWithJob(folder.fs(), folder.path(), true);
    } else if (folder.existed()) {
      folder.clearWith(protocol);
    }
  }

  /** Runs a write whose save mode holds at its commit too, and not only at its start. */
  WriteResult.Status write(SaveMode mode, Configuration conf, Write write) throws IOException {
    if (apply) {
      conf.setBoolean(
          JournalCommitProtocol.MUST_BE_FIRST,
          mode == SaveMode.ERROR_IF_EXISTS || mode == SaveMode.IGNORE);
    }
    try {
      write.run();
      return WriteResult.Status.COMMITTED;
    } catch (WriteException e) {
      if (apply && mode == SaveMode.IGNORE && e.condition() == Condition.PATH_ALREADY_EXISTS) {
        return WriteResult.Status.SKIPPED;
      }
      throw e;
    }
  }
}
