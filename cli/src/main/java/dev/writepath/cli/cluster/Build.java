package dev.writepath.cli.cluster;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.zip.CRC32;

/** Tells this build from any other. A client's flags mean what its own build says they mean. */
final class Build {
  private Build() {}

  /** A checksum of our jars, so that a copy of the same package is the same build. */
  static String id() {
    CRC32 checksum = new CRC32();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      File file = new File(entry);
      try {
        if (file.getName().startsWith("writepath") && file.isFile()) {
          checksum.update(Files.readAllBytes(file.toPath()));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return Long.toHexString(checksum.getValue());
  }
}
