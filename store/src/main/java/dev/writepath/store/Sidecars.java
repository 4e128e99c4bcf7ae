package dev.writepath.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * The {@code .NAME.crc} files that Hadoop's local file system writes beside its data. We neither
 * write nor check them, but Spark fails to read a file whose sidecar describes other contents.
 */
final class Sidecars {
  private Sidecars() {}

  static String nameFor(String fileName) {
    return "." + fileName + ".crc";
  }

  static boolean isSidecar(String fileName) {
    return fileName.startsWith(".") && fileName.endsWith(".crc");
  }

  /** Deletes the sidecar of a file that is being replaced or deleted. */
  static void discard(Path file) throws IOException {
    Path sidecar = find(file);
    if (sidecar != null) {
      Files.deleteIfExists(sidecar);
    }
  }

  /** Renames a file or folder in one step, replacing {@code to}, and brings its sidecar along. */
  static void moveWith(Path from, Path to) throws IOException {
    // In this order a crash leaves a file without a checksum, and never with a wrong one.
    if (find(to) != null && Files.exists(from) && !from.equals(to)) {
      discard(to);
    }
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    Path sidecar = find(from);
    if (sidecar != null) {
      Files.move(sidecar, beside(to), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static @Nullable Path find(Path file) {
    if (file.getParent() == null) {
      return null;
    }
    Path sidecar = beside(file);
    return Files.isRegularFile(sidecar) ? sidecar : null;
  }

  private static Path beside(Path file) {
    String text = LocalPaths.text(file);
    int name = text.lastIndexOf('/') + 1;
    return LocalPaths.of(text.substring(0, name) + nameFor(text.substring(name)));
  }
}
