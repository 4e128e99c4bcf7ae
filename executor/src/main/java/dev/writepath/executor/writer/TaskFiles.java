package dev.writepath.executor.writer;

import dev.writepath.commit.FileNameSpec;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The files of one attempt: has the protocol name them, knows which are open, and counts. */
final class TaskFiles {
  private final OutputWriterFactory factory;
  private final WriteAttempt attempt;
  private final Set<OutputWriter> open = new LinkedHashSet<>();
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
   * @param suffix what its name has before the format's extension
   */
  OutputWriter create(Optional<String> folder, String suffix) throws IOException {
    // One batch can open thousands of files, so a check per batch would be slow to notice.
    attempt.context().checkNotKilled();
    FileNameSpec spec = new FileNameSpec("", suffix + factory.fileExtension());
    String path = attempt.protocol().newTaskTempFile(attempt.hadoopContext(), folder, spec);
    OutputWriter file = factory.newInstance(new Path(path), attempt.hadoopContext());
    open.add(file);
    return file;
  }

  /** Completes a file. One that fails to complete stays open, to be abandoned. */
  void finish(OutputWriter file) throws IOException {
    finishedBytes += file.finish();
    finishedFiles++;
    open.remove(file);
  }

  List<OutputWriter> stillOpen() {
    return List.copyOf(open);
  }

  long finishedFiles() {
    return finishedFiles;
  }

  long finishedBytes() {
    return finishedBytes;
  }
}
