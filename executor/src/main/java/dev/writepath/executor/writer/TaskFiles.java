package dev.writepath.executor.writer;

import static java.util.Objects.requireNonNull;

import dev.writepath.commit.FileNameSpec;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.commit.table.FileMetrics;
import dev.writepath.commit.table.WrittenFile;
import dev.writepath.data.ColumnBatch;
import dev.writepath.event.Call;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.parquet.MeasuredWriter;
import dev.writepath.store.Durability;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** The files of one attempt: has the protocol name them, knows which are open, and counts. */
final class TaskFiles {
  @FunctionalInterface
  private interface Placement {
    String pathOf(FileNameSpec name) throws IOException;
  }

  private static final class OpenFile {
    final String path;
    final List<@Nullable Object> partition;
    long rows;

    OpenFile(String path, List<@Nullable Object> partition) {
      this.path = path;
      this.partition = partition;
    }
  }

  private final OutputWriterFactory factory;
  private final WriteAttempt attempt;
  private final Map<OutputWriter, OpenFile> open = new LinkedHashMap<>();
  private final Set<List<String>> placedElsewhere = new HashSet<>();
  private final Set<String> updatedPartitions = new HashSet<>();
  private @Nullable FileSizeLimit sizeLimit;
  private long writtenRows;
  private long finishedFiles;
  private long finishedBytes;

  TaskFiles(OutputWriterFactory factory, WriteAttempt attempt) {
    this.factory = factory;
    this.attempt = attempt;
  }

  /**
   * Opens a new file.
   *
   * @param folder its partition's folder under the output
   * @param partition the values that a table records for it
   * @param suffix what its name has before the format's extension
   */
  OutputWriter create(Optional<String> folder, List<@Nullable Object> partition, String suffix)
      throws IOException {
    folder.ifPresent(updatedPartitions::add);
    return open(
        partition,
        suffix,
        name -> attempt.protocol().newTaskTempFile(attempt.hadoopContext(), folder, name));
  }

  /** Opens a new file for a partition that has a {@code location} of its own. */
  OutputWriter createAt(String location, String suffix) throws IOException {
    // Such files are staged under unique names, so a clash would show only in the job's commit, as
    // one file replacing the other.
    if (!placedElsewhere.add(List.of(location, suffix))) {
      throw new FileAlreadyExistsException("A file of that name is already bound for " + location);
    }
    return open(
        List.of(),
        suffix,
        name -> attempt.protocol().newTaskTempFileAbsPath(attempt.hadoopContext(), location, name));
  }

  /** For a task that has one file open at a time. */
  void limitSize(FileSizeLimit limit) {
    sizeLimit = limit;
  }

  /**
   * How many of the rows from {@code from} on go into {@code file} next. At least one if it is new.
   */
  int admit(OutputWriter file, ColumnBatch data, int from, int most) throws IOException {
    return sizeLimit == null ? most : sizeLimit.admit(file, data, from, most);
  }

  void write(OutputWriter file, ColumnBatch data, int from, int to) throws IOException {
    file.write(data, from, to);
    writtenRows += to - from;
    requireNonNull(open.get(file)).rows += to - from;
  }

  /** Completes a file. One that fails to complete stays open, to be abandoned. */
  void finish(OutputWriter file) throws IOException {
    long length = file.finish();
    if (sizeLimit != null) {
      sizeLimit.startFile();
    }
    finishedBytes += length;
    finishedFiles++;
    OpenFile done = requireNonNull(open.remove(file));
    Seam.run(
        Step.CLOSE_FILE,
        Map.of(Call.PATH, done.path, Call.ROWS, Long.toString(done.rows)),
        () -> {});
    if (attempt.table().isPresent()) {
      FileMetrics metrics = FooterMetrics.of(((MeasuredWriter) file).footer());
      attempt.table().get().addFile(new WrittenFile(done.path, length, done.partition, metrics));
    }
  }

  List<OutputWriter> stillOpen() {
    return List.copyOf(open.keySet());
  }

  WriteTaskResult result(TaskCommitMessage message) {
    return new WriteTaskResult(
        message, writtenRows, finishedFiles, finishedBytes, updatedPartitions);
  }

  private OutputWriter open(List<@Nullable Object> partition, String suffix, Placement placement)
      throws IOException {
    // One batch can open thousands of files, so a check per batch would be slow to notice.
    attempt.context().checkNotKilled();
    String path = placement.pathOf(new FileNameSpec("", suffix + factory.fileExtension()));
    TaskAttemptContext task = attempt.hadoopContext();
    IoCallable<OutputWriter> create = () -> factory.newInstance(new Path(path), task);
    OutputWriter file =
        attempt.protocol().isDurable()
            ? Durability.syncingOnClose(task.getConfiguration(), create)
            : create.call();
    open.put(file, new OpenFile(path, partition));
    return file;
  }
}
