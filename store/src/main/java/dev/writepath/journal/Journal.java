package dev.writepath.journal;

import dev.writepath.store.ExactFiles.Entry;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The commits to one output folder, as one job or one recovery takes part in them. */
public final class Journal {
  private final OutputStore output;
  private @Nullable Commit commit;

  public Journal(FileSystem fs, Path folder, JournalSettings settings) {
    this.output = new OutputStore(fs, folder, settings);
  }

  /**
   * Commits a job. When this returns, readers see the finished write or a later one.
   *
   * @throws IOException with none of the job's changes made or still to come, unless it is a {@link
   *     JournalException} whose reason is {@code UNKNOWN}
   */
  void commit(Change change) throws IOException {
    // A decided plan cannot be undone, so its files must be durable before it is decided.
    change.durability().syncFiles(change.files().keySet());
    commit = new Commit(output, change.durability(), round -> new Planner(output).commit(change));
    commit.run();
  }

  /** Removes a job's staged files, unless its {@link #commit} may have been decided. */
  void abort(Staging staging) throws IOException {
    if (commit == null || !commit.mayBeDecided()) {
      output.fs.delete(staging.folder(), true);
    }
  }

  /** The commits that are decided and not finished. Changes nothing. */
  public List<DecidedCommit> unfinished() throws IOException {
    return new RoundResolver(output).decided(false);
  }

  /** Finishes those commits, and leaves undecided rounds alone. */
  public List<DecidedCommit> finishDecided() throws IOException {
    return new RoundResolver(output).decided(true);
  }

  /** Finishes those commits, and aborts every undecided round. A live job starts a new one. */
  public List<DecidedCommit> recover() throws IOException {
    return new RoundResolver(output).resolveAll(Optional.empty());
  }

  /**
   * Removes files and folders of the output in a round of its own. So a job whose staging is among
   * them has either finished before, or finds its files gone before it decides.
   *
   * @param leftovers is asked once every other round is resolved, and again for each new round
   */
  public void discard(IoCallable<List<Entry>> leftovers) throws IOException {
    new Commit(
            output,
            output.durability(),
            round -> new Planner(output).discard(leftovers.call(), round))
        .run();
    new RoundResolver(output).removeOrphanDecisions();
  }
}
