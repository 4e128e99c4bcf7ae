package dev.writepath.lab.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The inputs of a target's workloads: for each a folder, with one CSV file for each task. */
public final class InputFiles {
  /** Used as both the cost of opening a file and a task's limit, so each file gets its own task. */
  private static final String TASK_BYTES = "1048576";

  /** At one byte, each partition gets a task of its own in a second stage. */
  private static final String LEAST_TASK_BYTES =
      "spark.sql.adaptive.coalescePartitions.minPartitionSize";

  private final Path parent;
  private final Configuration conf;
  private final AtomicInteger count = new AtomicInteger();

  InputFiles(Path parent, Configuration conf) {
    this.parent = parent;
    this.conf = conf;
  }

  /** Stores a workload's rows, and starts the request that writes them in its mode. */
  WriteRequest.Builder request(TrialWrite workload) throws IOException {
    if (workload.mode() == TrialWrite.Mode.COMPACTION) {
      return WriteRequest.from()
          .conf(LEAST_TASK_BYTES, "1")
          .conf("spark.sql.files.minPartitionNum", "2");
    }
    Path folder = new Path(parent, "in-" + count.incrementAndGet());
    write(folder, workload);
    boolean dynamic = workload.mode() == TrialWrite.Mode.DYNAMIC_OVERWRITE;
    boolean replaces = dynamic || workload.mode() == TrialWrite.Mode.OVERWRITE;
    WriteRequest.Builder request = taskPerFile(folder.toString(), "id BIGINT, p INT");
    if (workload.mode() == TrialWrite.Mode.TWO_STAGE_APPEND) {
      request.targetFileSize(1 << 20).conf(LEAST_TASK_BYTES, "1");
    }
    return request
        .partitionBy("p")
        .mode(replaces ? SaveMode.OVERWRITE : SaveMode.APPEND)
        .option("partitionOverwriteMode", dynamic ? "dynamic" : "static");
  }

  /** Files go to tasks by size and then by name, so lines of one length keep the tasks in order. */
  private void write(Path folder, TrialWrite workload) throws IOException {
    FileSystem store = folder.getFileSystem(conf);
    for (int task = 0; task < workload.tasks().size(); task++) {
      String text =
          workload.tasks().get(task).stream()
              .map(row -> String.format(Locale.ROOT, "%+07d,%03d\n", row.id(), row.partition()))
              .collect(Collectors.joining());
      put(store, new Path(folder, String.format(Locale.ROOT, "task-%03d.csv", task)), text);
    }
  }

  /** Starts a request that reads a folder of small CSV files, each in a task of its own. */
  public static WriteRequest.Builder taskPerFile(String folder, String schema) {
    return WriteRequest.from(folder)
        .inputFormat("csv")
        .inputOption("header", "false")
        .schema(schema)
        .conf("spark.sql.files.maxPartitionBytes", TASK_BYTES)
        .conf("spark.sql.files.openCostInBytes", TASK_BYTES);
  }

  static void put(FileSystem store, Path file, String text) throws IOException {
    try (OutputStream out = store.create(file, true)) {
      out.write(text.getBytes(UTF_8));
    }
  }
}
