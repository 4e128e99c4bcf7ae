package dev.writepath.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between text and absolute local paths, whatever the locale.
 *
 * <p>Under the POSIX locale, as in many containers, the JDK cannot encode a non-ASCII file name.
 * Its {@code file:} URIs carry a name's bytes, though, so such names go that way, as UTF-8.
 */
public final class LocalPaths {
  private static final char UNDECODABLE = '\uFFFD';

  private LocalPaths() {}

  public static Path of(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      String escaped = HexFormat.of().withPrefix("%").formatHex(text.getBytes(UTF_8));
      return Path.of(URI.create("file://" + escaped.replace("%2f", "/")));
    }
  }

  static Path of(org.apache.hadoop.fs.Path absolute) {
    return of(absolute.toUri().getPath());
  }

  static String text(Path path) {
    String text = path.toString();
    if (text.indexOf(UNDECODABLE) < 0) {
      return text;
    }
    text = path.toUri().getPath();
    return text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
  }

  /** The qualified Hadoop path. It is built from parts, so a colon is not read as a URI scheme. */
  static org.apache.hadoop.fs.Path toHadoop(Path path) {
    return new org.apache.hadoop.fs.Path("file", "", text(path));
  }
}
