package dev.writepath.lab.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.driver.recovery.Recovery;
import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.trace.ReaderRule;
import dev.writepath.lab.trace.Root;
import dev.writepath.lab.trace.Watched;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder of CSV files, partitioned by {@code p}. Each line of a file is an id. */
final class FolderTarget implements Target {
  private static final Pattern PARTITION = Pattern.compile("p=(\\d{1,9})");

  private final Subject subject;
  private final Path folder;
  private final Configuration conf;
  private final InputFiles inputs;

  FolderTarget(Subject subject, TrialFolders place, Configuration conf) {
    this.subject = subject;
    this.folder = place.folder();
    this.conf = conf;
    this.inputs = new InputFiles(place.scratch(), conf);
  }

  @Override
  public Path output() {
    return new Path(folder, "out");
  }

  @Override
  public Watched watched() {
    return Watched.folder(output(), conf);
  }

  @Override
  public void prepare() throws IOException {
    for (Row row : TrialWrite.OLD_ROWS) {
      Path file = new Path(output(), "p=" + row.partition() + "/old.csv");
      InputFiles.put(store(), file, row.id() + "\n");
    }
    InputFiles.put(store(), new Path(output(), "_SUCCESS"), "");
  }

  @Override
  public WriteRequest request(TrialWrite workload) throws IOException {
    return inputs
        .request(workload)
        .format("csv")
        .option("header", "false")
        .protocol(subject.protocol())
        .to(output().toString());
  }

  @Override
  public List<Row> read() throws IOException {
    List<Row> rows = new ArrayList<>();
    FileSystem store = store();
    for (FileStatus file : Folders.visibleFiles(store, output())) {
      readFile(store, file.getPath(), rows);
    }
    return rows;
  }

  @Override
  public boolean canShow(Call call) {
    Root root = new Root(output());
    return call.step().layer() != Step.Layer.STORE
        || Stream.of(call.argument(Call.PATH), call.argument(Call.TARGET))
            .filter(path -> !path.isEmpty())
            .map(root::absolute)
            .anyMatch(path -> !root.holds(path) || !ReaderRule.isHidden(root.relative(path)));
  }

  @Override
  public void recover() throws IOException {
    if (store().exists(output())) {
      Recovery.run(output(), conf, Optional.empty(), false);
    }
  }

  /** Only text files with a job's names are compacted. */
  @Override
  public void addSmallFiles() throws IOException {
    for (int partition = 0; partition < 2; partition++) {
      Path parent = new Path(output(), "p=" + partition);
      String name = "part-0000%d-" + new UUID(0, partition) + ".c000.csv";
      if (!store().rename(new Path(parent, "old.csv"), new Path(parent, name.formatted(0)))) {
        throw new IOException("Cannot rename the old file in " + parent);
      }
      InputFiles.put(store(), new Path(parent, name.formatted(1)), "");
    }
  }

  private FileSystem store() throws IOException {
    return folder.getFileSystem(conf);
  }

  private static void readFile(FileSystem store, Path file, List<Row> rows) throws IOException {
    Matcher partition = PARTITION.matcher(file.getParent().getName());
    try (InputStream in = store.open(file)) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (!partition.matches()) {
          throw new IOException("the file %s is in no partition".formatted(file.getName()));
        }
        rows.add(new Row(Long.parseLong(line), Integer.parseInt(partition.group(1))));
      }
    } catch (NumberFormatException e) {
      throw new IOException("the file %s holds a line that is no row".formatted(file.getName()), e);
    }
  }
}
