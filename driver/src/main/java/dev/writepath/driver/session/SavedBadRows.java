package dev.writepath.driver.session;

import dev.writepath.proto.TaskOutput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The bad rows of one job. Each attempt saves its own in a hidden folder, and only those of
 * accepted attempts are moved into view, so a retry repeats none.
 */
final class SavedBadRows {
  private final FileSystem fs;
  private final Path folder;
  private final String jobUuid;
  private final Map<Path, Path> moves = new LinkedHashMap<>();

  SavedBadRows(Path folder, String jobUuid, Configuration conf) throws IOException {
    this.fs = folder.getFileSystem(conf);
    this.folder = folder;
    this.jobUuid = jobUuid;
  }

  Path staging() {
    return new Path(folder, "_bad-rows-" + jobUuid);
  }

  void accept(int partition, TaskOutput output) {
    if (output.getBadRows() > 0) {
      String name = String.format(Locale.ROOT, "bad-rows-%05d-%s.jsonl", partition, jobUuid);
      moves.put(new Path(staging(), output.getBadRowsFile()), new Path(folder, name));
    }
  }

  /** Before the job commits, so that no committed job lacks its bad rows. */
  void publish() throws IOException {
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      if (!fs.rename(move.getKey(), move.getValue())) {
        throw new IOException("Cannot move the bad rows to " + move.getValue());
      }
    }
    fs.delete(staging(), true);
  }

  /** After the job has failed, since running it again saves them again. */
  void discard() throws IOException {
    fs.delete(staging(), true);
    for (Path file : moves.values()) {
      fs.delete(file, false);
    }
  }
}
