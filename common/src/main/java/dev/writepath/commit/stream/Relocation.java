package dev.writepath.commit.stream;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Finds a log's files in the folder that holds the log. Entries have absolute paths, which lead to
 * the wrong place once the folder is moved or copied.
 */
final class Relocation {
  private final FileSystem fs;
  private final Path output;

  /** Folders that the output has been, of which it is the first. */
  private final List<Path> homes = new ArrayList<>();

  Relocation(FileSystem fs, Path output) {
    this.fs = fs;
    this.output = output;
    homes.add(output);
  }

  /** Where the file is within the output, or else where the log says. */
  Path find(Path logged) throws IOException {
    Map<Path, Path> candidates = candidatesByHome(logged);
    for (Path home : homes) {
      Path known = candidates.get(home);
      if (known != null) {
        return known;
      }
    }
    for (Map.Entry<Path, Path> candidate : candidates.entrySet()) {
      if (fs.exists(candidate.getValue())) {
        homes.add(candidate.getKey());
        return candidate.getValue();
      }
    }
    return logged;
  }

  /** Only partition folders lie between a home and a file, but a home may be named like one. */
  private Map<Path, Path> candidatesByHome(Path logged) {
    Map<Path, Path> candidates = new LinkedHashMap<>();
    String relative = logged.getName();
    for (Path home = logged.getParent(); home != null; home = home.getParent()) {
      candidates.put(home, new Path(output, new Path(null, null, "./" + relative)));
      if (!home.getName().contains("=")) {
        break;
      }
      relative = home.getName() + "/" + relative;
    }
    return candidates;
  }
}
