package dev.writepath.demo;

import static java.util.Objects.requireNonNull;

import dev.writepath.lab.report.Playback;
import dev.writepath.lab.report.Run;
import dev.writepath.lab.trace.RowSampler;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * An output folder at one moment, taken while its writers are held.
 *
 * @param paths relative to the folder; those of folders end in a slash
 * @param data the rows of each data file, hidden ones included
 * @param read the data files that a reader finds
 */
record FolderState(NavigableSet<String> paths, Map<String, List<String>> data, List<String> read) {
  static final FolderState NOTHING = new FolderState(new TreeSet<>(), Map.of(), List.of());

  /** The end of a run so far, which is what the page shows at that step. */
  static FolderState atEndOf(Run run, Configuration conf) throws IOException {
    Playback playback = new Playback(run);
    run.steps().forEach(playback::apply);
    NavigableSet<String> paths = new TreeSet<>();
    Map<String, List<String>> data = new TreeMap<>();
    for (Run.Entry entry : playback.tree()) {
      String path = entry.path();
      paths.add(entry.folder() ? path + "/" : path);
      if (path.endsWith(".csv") || path.endsWith(".parquet")) {
        data.put(path, RowSampler.read(new Path(run.root(), path), conf).sample());
      }
    }
    return new FolderState(paths, data, List.copyOf(playback.visible().keySet()));
  }

  /** The rows that a reader sees, in order. */
  List<String> seen() {
    return rowsOf(read);
  }

  /** The rows of every data file at or under the paths that contain {@code part}. */
  List<String> rowsIn(String part) {
    return rowsOf(filesIn(part));
  }

  List<String> filesIn(String part) {
    return data.keySet().stream().filter(path -> path.contains(part)).toList();
  }

  /** The data files that are on the disk, and that a reader does not find. */
  List<String> unread() {
    return data.keySet().stream().filter(path -> !read.contains(path)).toList();
  }

  List<String> rowsOf(Collection<String> files) {
    return files.stream()
        .flatMap(file -> requireNonNull(data.get(file)).stream())
        .sorted()
        .toList();
  }

  boolean has(String part) {
    return paths.stream().anyMatch(path -> path.contains(part));
  }
}
