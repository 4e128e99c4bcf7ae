package dev.writepath.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Folders on the local disk, seen without any of the product's code. */
public final class Trees {
  private Trees() {}

  /** Every path under {@code root}, relative and sorted. Folders end in a slash. */
  public static List<String> list(Path root) throws IOException {
    if (!Files.exists(root)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(root)) {
      return paths
          .skip(1)
          .map(path -> root.relativize(path) + (Files.isDirectory(path) ? "/" : ""))
          .sorted()
          .toList();
    }
  }

  public static List<Path> visibleFiles(Path root) throws IOException {
    return list(root).stream()
        .filter(path -> !path.endsWith("/") && !path.matches("(?s)(.*/)?[._].*"))
        .map(root::resolve)
        .toList();
  }

  /** Writes a file, and the folders above it. */
  public static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
