package dev.writepath.commit.stream;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The files of a log at one moment: {@code 7} holds a batch, {@code 9.compact} all up to it. */
final class LogListing {
  private static final String COMPACT = ".compact";
  private static final Pattern NAME = Pattern.compile("\\d{1,18}(\\.compact)?");

  private final Path folder;
  private final NavigableMap<Long, FileStatus> files = new TreeMap<>();

  LogListing(FileSystem fs, Path folder) throws IOException {
    this.folder = folder;
    for (FileStatus file : Folders.list(fs, folder)) {
      String name = file.getPath().getName();
      if (NAME.matcher(name).matches()) {
        files.put(Long.parseLong(name.replace(COMPACT, "")), file);
      }
    }
  }

  OptionalLong latestBatch() {
    return files.isEmpty() ? OptionalLong.empty() : OptionalLong.of(files.lastKey());
  }

  /** The files that together name everything committed up to a batch, oldest first. */
  List<Path> filesUpTo(long batchId) {
    List<Path> needed = new ArrayList<>();
    for (long id = Math.max(0, compactionUpTo(batchId)); id <= batchId; id++) {
      FileStatus file = files.get(id);
      if (file == null) {
        throw Condition.FAILED_READ_FILE.error(
            "The log %s lacks batch %d, so its list of files is not whole. Restore that file.",
            Locations.show(folder), id);
      }
      needed.add(file.getPath());
    }
    return needed;
  }

  /** The files that no reader of {@code batchId} or a later batch opens. */
  List<FileStatus> filesNotNeededFrom(long batchId) {
    return List.copyOf(files.headMap(compactionUpTo(batchId)).values());
  }

  boolean isCompaction(long batchId, int wantedInterval) {
    return (batchId + 1) % interval(wantedInterval) == 0;
  }

  Path pathOf(long batchId, boolean compaction) {
    return new Path(folder, batchId + (compaction ? COMPACT : ""));
  }

  /** Spark's reader computes the names it opens, so a log keeps the rhythm that it has. */
  private long interval(int wanted) {
    long last = compactionUpTo(Long.MAX_VALUE);
    if (last < 0) {
      return wanted;
    }
    long previous = compactionUpTo(last - 1);
    if (previous >= 0) {
      return last - previous;
    }
    long divisor = Math.min(wanted, last + 1);
    while ((last + 1) % divisor != 0) {
      divisor++;
    }
    return divisor;
  }

  /** The last compaction at or before a batch, or -1. */
  private long compactionUpTo(long batchId) {
    return files.headMap(batchId, true).descendingMap().entrySet().stream()
        .filter(file -> file.getValue().getPath().getName().endsWith(COMPACT))
        .mapToLong(Map.Entry::getKey)
        .findFirst()
        .orElse(-1);
  }
}
