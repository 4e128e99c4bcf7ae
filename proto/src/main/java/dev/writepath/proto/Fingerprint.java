package dev.writepath.proto;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.zip.CRC32;

/** What both ends of a {@link Probe} compute, to learn whether they see the same file. */
public final class Fingerprint {
  private static final int BYTES_READ = 4096;

  private Fingerprint() {}

  /** For a file, its size, time and a checksum of its first bytes. Otherwise a fixed word. */
  public static String of(String path) {
    try {
      Path file = Path.of(path);
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        return "no file";
      }
      CRC32 start = new CRC32();
      try (InputStream in = Files.newInputStream(file)) {
        start.update(in.readNBytes(BYTES_READ));
      }
      return attributes.size()
          + " "
          + attributes.lastModifiedTime().toMillis()
          + " "
          + start.getValue();
    } catch (IOException | InvalidPathException e) {
      return "out of reach";
    }
  }
}
