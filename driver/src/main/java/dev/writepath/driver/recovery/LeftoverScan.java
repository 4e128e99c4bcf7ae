package dev.writepath.driver.recovery;

import dev.writepath.commit.stream.FileStreamSinkLog;
import dev.writepath.driver.recovery.Leftover.Kind;
import dev.writepath.journal.HiddenNames;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.ExactFiles.Entry;
import dev.writepath.store.S3Stores;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds every committer's leftovers in one output. It follows no links, and changes nothing. */
final class LeftoverScan {
  private final FileSystem fs;
  private final Path output;

  LeftoverScan(FileSystem fs, Path output) {
    this.fs = fs;
    this.output = output;
  }

  /** The leftovers, each with the entry that it was found as. */
  Map<Leftover, Entry> run() throws IOException {
    Map<Leftover, Entry> found = new LinkedHashMap<>();
    for (Entry entry : ExactFiles.list(fs, output)) {
      Optional<Kind> kind = kindOf(entry.name());
      if (kind.isPresent()) {
        found.put(measure(entry, kind.get()), entry);
      }
    }
    for (Entry entry : unloggedFiles()) {
      found.put(measure(entry, Kind.UNLOGGED_STREAM_FILE), entry);
    }
    return found;
  }

  private static Optional<Kind> kindOf(String name) {
    if (HiddenNames.isHadoopStaging(name)) {
      return Optional.of(Kind.HADOOP_STAGING);
    }
    if (name.startsWith("__magic_job-") && !name.contains("=")) {
      return Optional.of(Kind.MAGIC_STAGING);
    }
    if (HiddenNames.isSparkStaging(name)) {
      return Optional.of(Kind.SPARK_STAGING);
    }
    if (HiddenNames.isShuffle(name)) {
      return Optional.of(Kind.SHUFFLE_FILES);
    }
    if (HiddenNames.isJournalStaging(name)) {
      return Optional.of(Kind.JOURNAL_STAGING);
    }
    return HiddenNames.isOfARound(name) ? Optional.of(Kind.JOURNAL_ROUND) : Optional.empty();
  }

  private List<Entry> unloggedFiles() throws IOException {
    if (!FileStreamSinkLog.existsIn(fs, output)) {
      return List.of();
    }
    // List the files before reading the log, so that a batch which commits meanwhile is seen.
    List<Entry> files = new ArrayList<>();
    addStreamFiles(output, files);
    // Each name holds a UUID. Whole paths would differ for a folder that is reached another way.
    Set<String> logged = new HashSet<>();
    FileStreamSinkLog.committedFiles(fs, output)
        .forEach(file -> logged.add(file.getPath().getName()));
    return files.stream().filter(file -> !logged.contains(file.name())).toList();
  }

  /** A stream writes only in the output and its partitions. Any other folder is someone else's. */
  private void addStreamFiles(Path folder, List<Entry> files) throws IOException {
    for (Entry entry : ExactFiles.list(fs, folder)) {
      if (entry.isFolder()) {
        if (entry.name().contains("=") && !FileStreamSinkLog.existsIn(fs, entry.path())) {
          addStreamFiles(entry.path(), files);
        }
      } else if (entry.name().startsWith("part-")) {
        files.add(entry);
      }
    }
  }

  private Leftover measure(Entry top, Kind kind) throws IOException {
    // S3 has no folders, and its client says of each that it changed just now.
    boolean foldersHaveTimes = !S3Stores.holds(output);
    long newest = foldersHaveTimes || !top.isFolder() ? top.modified() : 0;
    int files = top.isFolder() ? 0 : 1;
    Deque<Entry> folders = new ArrayDeque<>(top.isFolder() ? List.of(top) : List.of());
    while (!folders.isEmpty()) {
      for (Entry entry : ExactFiles.list(fs, folders.pop().path())) {
        if (foldersHaveTimes || !entry.isFolder()) {
          newest = Math.max(newest, entry.modified());
        }
        if (entry.isFolder()) {
          folders.push(entry);
        } else if (!entry.name().startsWith(".") && !entry.name().startsWith("_")) {
          files++;
        }
      }
    }
    if (newest == 0) {
      // Nothing in it tells its age, and a job that has just begun looks like this.
      newest = top.modified();
    }
    Duration age = Duration.ofMillis(Math.max(0, System.currentTimeMillis() - newest));
    return new Leftover(top.path(), kind, age, files);
  }
}
