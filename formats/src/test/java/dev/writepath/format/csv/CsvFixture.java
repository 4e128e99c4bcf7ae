package dev.writepath.format.csv;

import dev.writepath.format.lines.InputFixture;
import java.io.IOException;
import java.nio.file.Path;

/** Reads text through {@link CsvFileSource}. */
final class CsvFixture extends InputFixture {
  CsvFixture(Path path, byte[] content, String ddl, String... options) throws IOException {
    super(new CsvFileSource(), path, content, ddl, options);
  }
}
