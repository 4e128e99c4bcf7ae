package dev.writepath.driver.session;

import dev.writepath.driver.cluster.paths.SharedPaths;
import dev.writepath.driver.input.Input;
import dev.writepath.format.FileSplit;
import dev.writepath.job.Locations;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A job's {@code file:} paths, which executors on other machines must share with the driver. */
final class PathClaim {
  private final SessionState session;
  private SharedPaths.@Nullable Claim claim;

  PathClaim(SessionState session) {
    this.session = session;
  }

  /** Has each executor checked before it gets a task, from now until {@link #release}. */
  void claim(Input input, Stream<Path> written) throws IOException {
    release();
    Optional<SharedPaths> checks = session.cluster().sharedPaths();
    if (checks.isEmpty()) {
      return;
    }
    List<java.nio.file.Path> files =
        local(input.splits().stream().flatMap(List::stream).map(FileSplit::path));
    List<java.nio.file.Path> folders = local(written);
    if (!files.isEmpty() || !folders.isEmpty()) {
      session.cancellation().await(() -> claim = checks.get().claim(files, folders));
    }
  }

  void tasksBegin() {
    if (claim != null) {
      claim.tasksBegin();
    }
  }

  void release() {
    if (claim != null) {
      claim.close();
      claim = null;
    }
  }

  private static List<java.nio.file.Path> local(Stream<Path> paths) {
    return paths
        .filter(Locations::isLocal)
        .map(Locations::show)
        .distinct()
        .map(java.nio.file.Path::of)
        .toList();
  }
}
