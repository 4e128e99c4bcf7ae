package dev.writepath.demo;

import dev.writepath.text.Amounts;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * A folder as indented lines, each marked {@code +} if it has come and {@code -} if it has gone.
 */
final class TreeText {
  /** Iceberg keeps several files with long names here for each commit. */
  private static final String FOLDED = "metadata/";

  private static final int ROWS_COLUMN = 52;

  private final FolderState before;
  private final FolderState now;
  private final NavigableSet<String> paths = new TreeSet<>();
  private final List<String> lines = new ArrayList<>();

  private TreeText(FolderState before, FolderState now) {
    this.before = before;
    this.now = now;
    paths.addAll(before.paths());
    paths.addAll(now.paths());
    // Hadoop's local file system puts a checksum file beside each file.
    paths.removeIf(path -> path.endsWith(".crc"));
  }

  static List<String> of(String root, FolderState before, FolderState now) {
    TreeText tree = new TreeText(before, now);
    tree.lines.add("  " + root + "/");
    tree.addChildren("", 1);
    return List.copyOf(tree.lines);
  }

  private void addChildren(String folder, int depth) {
    for (String child : children(folder)) {
      String path = lastOfChain(child);
      char mark = mark(path);
      String line =
          mark + " " + "  ".repeat(depth) + Words.shorten(path.substring(folder.length()));
      String note = mark == '-' ? "" : note(path);
      lines.add(
          note.isEmpty()
              ? line
              : line + " ".repeat(Math.max(2, ROWS_COLUMN - line.length())) + note);
      if (mark != '-' && !path.equals(FOLDED)) {
        addChildren(path, depth + 1);
      }
    }
  }

  /** Folders that hold nothing but the next one share a line. */
  private String lastOfChain(String path) {
    List<String> children = children(path);
    return mark(path) != '-'
            && children.size() == 1
            && children.get(0).endsWith("/")
            && mark(children.get(0)) == mark(path)
            && !path.endsWith("/0/")
        ? lastOfChain(children.get(0))
        : path;
  }

  private String note(String path) {
    if (path.equals(FOLDED)) {
      return "(%s)"
          .formatted(
              Amounts.count(children(path).stream().filter(now.paths()::contains).count(), "file"));
    }
    return String.join(", ", now.data().getOrDefault(path, List.of()));
  }

  private List<String> children(String folder) {
    if (!folder.isEmpty() && !folder.endsWith("/")) {
      return List.of();
    }
    return paths.stream()
        .filter(
            path -> path.startsWith(folder) && path.substring(folder.length()).matches("[^/]+/?"))
        .toList();
  }

  private char mark(String path) {
    if (!now.paths().contains(path)) {
      return '-';
    }
    return before.paths().contains(path) ? ' ' : '+';
  }
}
