package dev.writepath.driver.stream;

import dev.writepath.driver.WriteSession;
import dev.writepath.driver.cluster.ThreadLauncher;
import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.executor.task.WriteTasks;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A stream from the folder {@code in} to {@code out}, in this process. */
abstract class StreamFixture {
  static final List<String> WARNINGS = new CopyOnWriteArrayList<>();
  static WriteSession session;

  /** Runs in the driver, once a job has planned its tasks. */
  static volatile Runnable whenPlanned = () -> {};

  static volatile Runnable whenWarned = () -> {};

  @TempDir Path folder;
  final List<CommittedBatch> batches = new ArrayList<>();
  long clock = 1_000_000;

  @BeforeAll
  static void openSession(@TempDir Path scratch) {
    session =
        WriteSession.builder()
            .cores(1)
            .launcher(new ThreadLauncher(scratch, WriteTasks::prepare))
            .conf("spark.hadoop.fs.file.impl", MortalFileSystem.class.getName())
            .conf("writepath.interceptors", MortalFileSystem.Reaper.class.getName())
            .conf("spark.task.maxFailures", "1")
            .conf("spark.sql.streaming.fileSink.log.compactInterval", "2")
            .listener(
                event -> {
                  if (event.step() == Step.JOB_PLANNED) {
                    whenPlanned.run();
                  }
                  if (event.step() == Step.WARNING) {
                    WARNINGS.add(event.call().argument(Call.MESSAGE));
                    whenWarned.run();
                  }
                })
            .open();
  }

  @AfterAll
  static void closeSession() {
    session.close();
  }

  @BeforeEach
  void makeInput() throws IOException {
    WARNINGS.clear();
    whenWarned = () -> {};
    whenPlanned = () -> {};
    Files.createDirectory(folder.resolve("in"));
  }

  Path arrive(String name, String rows) throws IOException {
    Path file = Files.createDirectories(folder.resolve("in")).resolve(name + ".csv");
    clock += 1000;
    return Files.setLastModifiedTime(Files.writeString(file, rows), FileTime.fromMillis(clock));
  }

  WriteRequest.Builder request() {
    return WriteRequest.from(folder + "/in")
        .schema("id INT, p STRING")
        .inputOption("header", "false")
        .format("csv")
        .partitionBy("p");
  }

  WriteResult run(WriteRequest.Builder request) {
    return run(request, "out", "state");
  }

  WriteResult run(WriteRequest.Builder request, String output, String checkpoint) {
    return session.stream(
        StreamRequest.availableNow(request.to(folder + "/" + output), folder + "/" + checkpoint),
        batches::add);
  }

  /** The ids that a reader of the log sees. */
  String rows() throws IOException {
    List<String> ids = new ArrayList<>();
    for (Path file : loggedFiles()) {
      ids.addAll(Files.readAllLines(file));
    }
    return String.join(" ", ids.stream().sorted().toList());
  }

  /** Every line in the folder {@code bad}, hidden files included. */
  List<String> badRows() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : tree(folder.resolve("bad"))) {
      lines.addAll(Files.isRegularFile(file) ? Files.readAllLines(file) : List.of());
    }
    return lines;
  }

  /** Leaves the plan of batch 0 with the fields that the first release wrote. */
  void dropChecksums() throws IOException {
    Path plan = folder.resolve("state/offsets/0");
    Files.writeString(
        plan,
        Files.readString(plan)
            .replaceAll("\"(checksum|id|renamed)\":[^,]*,|,\"stamp\":\"[^\"]*\"", ""));
  }

  Set<Path> loggedFiles() throws IOException {
    Set<Path> files = new HashSet<>();
    for (Path log : tree(folder.resolve("out/_spark_metadata"))) {
      if (log.getFileName().toString().matches("\\d+(\\.compact)?")) {
        Pattern.compile("\"path\":\"([^\"]+)\"")
            .matcher(Files.readString(log))
            .results()
            .forEach(entry -> files.add(Path.of(URI.create(entry.group(1)))));
      }
    }
    return files;
  }

  List<Path> dataFiles() throws IOException {
    return tree(folder.resolve("out")).stream()
        .filter(file -> file.getFileName().toString().startsWith("part-"))
        .toList();
  }

  static List<Path> tree(Path root) throws IOException {
    try (Stream<Path> paths = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
      return paths.sorted().toList();
    }
  }
}
