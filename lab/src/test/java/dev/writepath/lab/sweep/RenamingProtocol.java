package dev.writepath.lab.sweep;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.FileNameSpec;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.store.Durability;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * A small protocol to break. Attempts stage files under names of their own, and the job commit
 * renames those that the commit messages name. It appends only.
 */
public class RenamingProtocol extends FileCommitProtocol implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String jobId;
  private final String output;
  private final ArrayList<String> written = new ArrayList<>();

  public RenamingProtocol(String jobId, String output) {
    this.jobId = jobId;
    this.output = output;
  }

  /** Carries on as if a rename that threw had worked. */
  public static final class Swallowing extends RenamingProtocol {
    private static final long serialVersionUID = 1L;

    public Swallowing(String jobId, String output) {
      super(jobId, output);
    }

    @Override
    boolean move(FileSystem store, String file) {
      try {
        return super.move(store, file);
      } catch (IOException e) {
        return false;
      }
    }
  }

  /** Never commits. */
  public static final class Throwing extends RenamingProtocol {
    private static final long serialVersionUID = 1L;

    public Throwing(String jobId, String output) {
      super(jobId, output);
    }

    @Override
    void moveAll(FileSystem store, List<String> files) {
      throw new IllegalStateException("not today");
    }
  }

  /** Syncs each file before it moves, and its new folder afterwards. */
  public static final class Syncing extends RenamingProtocol {
    private static final long serialVersionUID = 1L;

    public Syncing(String jobId, String output) {
      super(jobId, output);
    }

    @Override
    boolean move(FileSystem store, String file) throws IOException {
      Durability durability = new Durability(true, 1);
      durability.syncFiles(List.of(store.makeQualified(new Path(staging(), file))));
      boolean moved = super.move(store, file);
      durability.syncFolders(
          List.of(store.makeQualified(new Path(staging().getParent(), file).getParent())));
      return moved;
    }
  }

  /** Publishes whatever is staged, a dead attempt's files too. */
  public static final class Listing extends RenamingProtocol {
    private static final long serialVersionUID = 1L;

    public Listing(String jobId, String output) {
      super(jobId, output);
    }

    @Override
    List<String> chooseFiles(FileSystem store, List<TaskCommitMessage> messages)
        throws IOException {
      List<String> files = new ArrayList<>();
      for (FileStatus partition : store.listStatus(staging())) {
        for (FileStatus file : store.listStatus(partition.getPath())) {
          files.add(partition.getPath().getName() + "/" + file.getPath().getName());
        }
      }
      return files;
    }
  }

  /** Moves each file on a thread of its own, after a delay that differs from run to run. */
  public static final class Pooled extends RenamingProtocol {
    private static final long serialVersionUID = 1L;

    public Pooled(String jobId, String output) {
      super(jobId, output);
    }

    @Override
    void moveAll(FileSystem store, List<String> files) throws IOException {
      ExecutorService pool = Executors.newFixedThreadPool(files.size());
      try {
        List<Callable<Boolean>> moves = new ArrayList<>();
        files.forEach(file -> moves.add(() -> dawdleAndMove(store, file)));
        for (Future<Boolean> move : pool.invokeAll(moves)) {
          move.get();
        }
      } catch (InterruptedException | ExecutionException e) {
        throw new IOException(e);
      } finally {
        pool.shutdown();
      }
    }

    private boolean dawdleAndMove(FileSystem store, String file) throws IOException {
      long until = System.nanoTime() + ThreadLocalRandom.current().nextLong(3_000_000);
      while (System.nanoTime() < until) {
        Thread.onSpinWait();
      }
      return move(store, file);
    }
  }

  @Override
  public void setupJob(JobContext job) {}

  @Override
  public void setupTask(TaskAttemptContext task) {}

  @Override
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, FileNameSpec spec) {
    int partition = task.getTaskAttemptID().getTaskID().getId();
    String file =
        "%s/%d-%s%s".formatted(dir.orElseThrow(), partition, UUID.randomUUID(), spec.suffix());
    written.add(file);
    return new Path(staging(), file).toString();
  }

  @Override
  public TaskCommitMessage commitTask(TaskAttemptContext task) {
    return new TaskCommitMessage(written.toArray(String[]::new));
  }

  @Override
  public void abortTask(TaskAttemptContext task) {}

  @Override
  public void commitJob(JobContext job, List<TaskCommitMessage> messages) throws IOException {
    FileSystem store = staging().getFileSystem(job.getConfiguration());
    moveAll(store, chooseFiles(store, messages));
  }

  @Override
  public void abortJob(JobContext job) throws IOException {
    staging().getFileSystem(job.getConfiguration()).delete(staging(), true);
  }

  List<String> chooseFiles(FileSystem store, List<TaskCommitMessage> messages) throws IOException {
    return messages.stream()
        .flatMap(message -> Stream.of(message.payload(String[].class)))
        .toList();
  }

  void moveAll(FileSystem store, List<String> files) throws IOException {
    for (String file : files) {
      move(store, file);
    }
  }

  boolean move(FileSystem store, String file) throws IOException {
    return store.rename(new Path(staging(), file), new Path(output, file));
  }

  Path staging() {
    return new Path(output, ".staging-" + jobId);
  }
}
