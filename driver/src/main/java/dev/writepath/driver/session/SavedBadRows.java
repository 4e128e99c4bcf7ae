package dev.writepath.driver.session;

import dev.writepath.driver.input.BadRowsFolder;
import dev.writepath.proto.TaskOutput;
import dev.writepath.store.Durability;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The bad rows of one job. Each attempt saves its own in a hidden folder, and only those of
 * accepted attempts are moved into view, so a retry repeats none.
 *
 * <p>The first half of the UUID in a file's name stands for the work, and the second for the job. A
 * job replaces what earlier runs of the same work left.
 */
final class SavedBadRows {
  private static final int HALF_UUID = "00000000-0000-0000-".length();

  private final FileSystem fs;
  private final Durability durability;
  private final BadRowsFolder folder;
  private final String mark;
  private final String uuid;
  private final Map<Path, Path> moves = new LinkedHashMap<>();

  /** Whether a commit may rely on the published files, even though this job fails. */
  private boolean mustStay;

  SavedBadRows(BadRowsFolder folder, String jobUuid, Configuration conf) throws IOException {
    this.fs = folder.path().getFileSystem(conf);
    this.durability = Durability.of(conf);
    this.folder = folder;
    this.mark = folder.work().toString().substring(0, HALF_UUID);
    this.uuid = mark + jobUuid.substring(HALF_UUID);
  }

  Path staging() {
    return new Path(folder.path(), "_bad-rows-" + uuid);
  }

  void accept(int partition, TaskOutput output) {
    if (output.getBadRows() > 0) {
      String name = String.format(Locale.ROOT, "bad-rows-%05d-%s.jsonl", partition, uuid);
      moves.put(new Path(staging(), output.getBadRowsFile()), new Path(folder.path(), name));
    }
  }

  /** Before the job commits, so that no committed job lacks its bad rows. */
  void publish() throws IOException {
    // Listed first, so that two runs at once cannot each delete the other's files.
    List<FileStatus> earlier =
        Folders.list(fs, folder.path()).stream().filter(this::isFromAnEarlierRun).toList();
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      if (!fs.rename(move.getKey(), move.getValue())) {
        throw new IOException("Cannot move the bad rows to " + move.getValue());
      }
    }
    durability.syncFiles(moves.values());
    // An earlier run of a write may have committed, and so may a batch whose commit fails.
    mustStay = folder.isBatch() || earlier.stream().anyMatch(FileStatus::isFile);
    for (FileStatus left : earlier) {
      fs.delete(left.getPath(), true);
    }
    fs.delete(staging(), true);
    if (!earlier.isEmpty()) {
      durability.syncFolders(List.of(folder.path()));
    }
  }

  /** After the job has failed. */
  void discard() throws IOException {
    fs.delete(staging(), true);
    if (!mustStay) {
      for (Path file : moves.values()) {
        fs.delete(file, false);
      }
    }
  }

  private boolean isFromAnEarlierRun(FileStatus file) {
    String name = file.getPath().getName();
    return name.contains("bad-rows-") && name.contains(mark) && !name.contains(uuid);
  }
}
