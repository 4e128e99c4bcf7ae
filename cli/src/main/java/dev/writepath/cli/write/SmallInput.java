package dev.writepath.cli.write;

import dev.writepath.driver.catalog.Identifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells whether an input is written before the JVM's optimizing compiler could repay its work.
 *
 * <p>That has to be known before the executors start, and so before the input is planned. This is
 * therefore a quick walk of the local disk, which says no when in doubt: the answer affects only
 * speed.
 */
final class SmallInput {
  static final long MOST_BYTES = 32 << 20;

  /** Each file counts as at least this much, so that the walk of a large tree ends early. */
  private static final long LEAST_BYTES = 2 << 10;

  /** How much a file that is not named as plain text may grow when it is read. */
  private static final int EXPANSION = 8;

  private static final List<String> PLAIN =
      List.of(".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".txt");

  private SmallInput() {}

  static boolean test(List<String> inputs) {
    long bytes = 0;
    for (String input : inputs) {
      if (Identifier.isTable(input)) {
        return false;
      }
      try (Stream<Path> tree = Files.walk(bound(input), FileVisitOption.FOLLOW_LINKS)) {
        for (Iterator<Path> paths = tree.iterator(); paths.hasNext(); ) {
          bytes += weigh(paths.next());
          if (bytes > MOST_BYTES) {
            return false;
          }
        }
      } catch (IOException | UncheckedIOException | InvalidPathException e) {
        return false;
      }
    }
    return true;
  }

  /** The file or folder that holds all of an input. For another store's it does not exist. */
  private static Path bound(String input) {
    Path path = Path.of(input.replaceFirst("^file:(//)?(?=/)", ""));
    String name = String.valueOf(path.getFileName());
    return name.contains("*") ? path.resolveSibling(".") : path;
  }

  private static long weigh(Path path) throws IOException {
    String name = path.toString();
    long bytes = Files.size(path);
    return Math.max(
        LEAST_BYTES, PLAIN.stream().anyMatch(name::endsWith) ? bytes : EXPANSION * bytes);
  }
}
