package dev.writepath.journal;

import dev.writepath.store.Backoff;
import dev.writepath.store.Durability;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.ExactFiles.Entry;
import dev.writepath.store.IoCallable;
import dev.writepath.store.Parallel;
import java.io.IOException;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** An output folder and its store, addressed in {@link PlanPaths}. */
final class OutputStore {
  private static final int TRIES = 3;
  private static final long RETRY_MILLIS = 50;

  final FileSystem fs;
  final JournalSettings settings;
  final Parallel parallel;
  private final URI root;

  OutputStore(FileSystem fs, Path folder, JournalSettings settings) {
    this.fs = fs;
    this.settings = settings;
    this.parallel = new Parallel(settings.threads());
    this.root = fs.makeQualified(folder).toUri();
  }

  /** Built from parts, so that a colon in a name is not read as the end of a URI scheme. */
  Path path(String planPath) {
    String full = PlanPaths.isOutside(planPath) ? planPath : prefix() + planPath;
    return new Path(root.getScheme(), root.getAuthority(), full);
  }

  /** Throws an {@link IllegalArgumentException} for a path in another store. */
  String planPath(Path path) {
    String full = fs.makeQualified(path).toUri().getPath();
    if (full.equals(root.getPath())) {
      return PlanPaths.OUTPUT;
    }
    return full.startsWith(prefix()) ? full.substring(prefix().length()) : full;
  }

  /** A path as a message gives it. */
  String show(String planPath) {
    return "file".equals(root.getScheme())
        ? path(planPath).toUri().getPath()
        : path(planPath).toString();
  }

  List<Entry> list(String folder) throws IOException {
    return ExactFiles.list(fs, path(folder));
  }

  boolean exists(String planPath) throws IOException {
    return ExactFiles.exists(fs, path(planPath));
  }

  void remove(String planPath) throws IOException {
    ExactFiles.remove(fs, path(planPath));
  }

  /** Those of {@code files} that are not there, in order. It takes one call for each folder. */
  List<String> missing(Collection<String> files) throws IOException {
    Map<String, List<String>> byFolder =
        files.stream()
            .collect(Collectors.groupingBy(PlanPaths::parent, TreeMap::new, Collectors.toList()));
    Set<String> found = ConcurrentHashMap.newKeySet();
    parallel.forEach(
        byFolder.entrySet(),
        folder -> {
          if (folder.getValue().size() > 1) {
            list(folder.getKey())
                .forEach(entry -> found.add(PlanPaths.child(folder.getKey(), entry.name())));
          } else if (exists(folder.getValue().get(0))) {
            found.addAll(folder.getValue());
          }
        });
    return files.stream().filter(file -> !found.contains(file)).toList();
  }

  /** Always syncs, because the job whose plan this process finishes may have asked for that. */
  Durability durability() {
    return new Durability(true, settings.threads());
  }

  /** Runs work that is safe to repeat, and repeats it if the store fails. */
  <T> T retrying(IoCallable<T> work) throws IOException {
    Backoff backoff = new Backoff(RETRY_MILLIS, Long.MAX_VALUE);
    for (int tries = 1; ; tries++) {
      try {
        return work.call();
      } catch (IOException e) {
        if (tries == TRIES || e instanceof JournalException) {
          throw e;
        }
        settings.clock().sleep(backoff.next());
      }
    }
  }

  @Override
  public String toString() {
    return show(PlanPaths.OUTPUT);
  }

  private String prefix() {
    return root.getPath().endsWith("/") ? root.getPath() : root.getPath() + "/";
  }
}
