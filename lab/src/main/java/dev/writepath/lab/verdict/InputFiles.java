package dev.writepath.lab.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The input of a workload: a folder with one CSV file for each task. */
final class InputFiles {
  /** A file that costs as much to open as a task may read gets a task of its own. */
  private static final String TASK_BYTES = "1048576";

  private InputFiles() {}

  /** Files go to tasks by size and then by name, so lines of one length keep the tasks in order. */
  static void write(FileSystem store, Path folder, Workload workload) throws IOException {
    for (int task = 0; task < workload.tasks().size(); task++) {
      String text =
          workload.tasks().get(task).stream()
              .map(row -> String.format(Locale.ROOT, "%+07d,%03d\n", row.id(), row.partition()))
              .collect(Collectors.joining());
      put(store, new Path(folder, String.format(Locale.ROOT, "task-%03d.csv", task)), text);
    }
  }

  /** The start of a request that reads what {@link #write} stored. */
  static WriteRequest.Builder reading(Path folder) {
    return WriteRequest.from(folder.toString())
        .inputFormat("csv")
        .inputOption("header", "false")
        .schema("id BIGINT, p INT")
        .conf("spark.sql.files.maxPartitionBytes", TASK_BYTES)
        .conf("spark.sql.files.openCostInBytes", TASK_BYTES);
  }

  static void put(FileSystem store, Path file, String text) throws IOException {
    try (OutputStream out = store.create(file, true)) {
      out.write(text.getBytes(UTF_8));
    }
  }
}
