package dev.writepath.table.iceberg;

import dev.writepath.job.Locations;
import dev.writepath.store.Folders;
import dev.writepath.store.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds which of many files are gone, with few calls to their store. */
final class MissingFiles {
  /** Up to so many calls are not worth threads, nor a listing in their place. */
  private static final int FEW = 8;

  /** About as many entries of a listing cost what one call for one file does. */
  private static final int ENTRIES_PER_CALL = 100;

  private MissingFiles() {}

  /**
   * Those of {@code locations} that do not exist, in name order.
   *
   * @param neighbours at most how many other files a folder holds
   */
  static List<String> among(List<String> locations, long neighbours, Configuration conf)
      throws IOException {
    Map<Path, List<Path>> byFolder =
        locations.stream().map(Path::new).collect(Collectors.groupingBy(Path::getParent));
    List<List<Path>> lookups = new ArrayList<>();
    for (List<Path> files : byFolder.values()) {
      if (files.size() > FEW && (long) files.size() * ENTRIES_PER_CALL > neighbours) {
        lookups.add(files);
      } else {
        files.forEach(file -> lookups.add(List.of(file)));
      }
    }
    Set<String> missing = new ConcurrentSkipListSet<>();
    int threads =
        lookups.size() <= FEW ? 1 : conf.getInt(Parallel.THREADS_KEY, Parallel.DEFAULT_THREADS);
    new Parallel(threads)
        .forEach(
            lookups,
            files -> missingOf(files, conf).forEach(file -> missing.add(Locations.show(file))));
    return List.copyOf(missing);
  }

  /** Makes one call, for files of one folder. */
  private static List<Path> missingOf(List<Path> files, Configuration conf) throws IOException {
    Path first = files.get(0);
    FileSystem fs = first.getFileSystem(conf);
    if (files.size() == 1) {
      return fs.exists(first) ? List.of() : files;
    }
    Set<String> present =
        Folders.list(fs, first.getParent()).stream()
            .map(status -> status.getPath().getName())
            .collect(Collectors.toSet());
    return files.stream().filter(file -> !present.contains(file.getName())).toList();
  }
}
