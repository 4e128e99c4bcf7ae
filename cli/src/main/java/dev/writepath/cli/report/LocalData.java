package dev.writepath.cli.report;

import static java.util.Objects.requireNonNull;

import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.layout.Glob;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Tells which local files belong to an input or an output, through globs and links. */
final class LocalData {
  private LocalData() {}

  /** Whether the page would be read as a part of {@code location}, or replace a file that is. */
  static boolean includes(Path location, Path page) throws IOException {
    Optional<Glob> glob = Files.exists(location) ? Optional.empty() : globOf(location);
    if (wouldBeData(real(page), real(location))
        || (glob.isPresent() && glob.get().covers(qualify(page)))) {
      return true;
    }
    Path folder = real(glob.isPresent() ? Path.of(Locations.show(glob.get().prefix())) : location);
    if (!Files.exists(page) || !Files.isDirectory(folder)) {
      return false;
    }
    int depth = glob.isPresent() ? Path.of(glob.get().pattern()).getNameCount() : Integer.MAX_VALUE;
    for (Path link : linksIn(folder, depth)) {
      if (real(page).startsWith(real(link))) {
        Path alias = link.resolve(real(link).relativize(real(page)));
        if (glob.isPresent()
            ? new Glob(qualify(folder), glob.get().pattern()).covers(qualify(alias))
            : wouldBeData(alias, folder)) {
          return true;
        }
      }
    }
    return false;
  }

  /** An input whose glob is not valid is refused later, and an output may have any name. */
  private static Optional<Glob> globOf(Path location) throws IOException {
    try {
      return Glob.of(qualify(location));
    } catch (WriteException notAGlob) {
      return Optional.empty();
    }
  }

  /** Passes over what cannot be listed, since nothing can be read from there either. */
  private static List<Path> linksIn(Path folder, int depth) throws IOException {
    List<Path> links = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isSymbolicLink()) {
              links.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
          }
        });
    return links;
  }

  private static org.apache.hadoop.fs.Path qualify(Path local) throws IOException {
    return Locations.qualify(local.toAbsolutePath().toString(), new Configuration(false));
  }

  /** Readers pass over a name like {@code _report.html}. */
  private static boolean wouldBeData(Path page, Path location) {
    return page.startsWith(location) && Folders.isVisiblePath(location.relativize(page).toString());
  }

  static Path real(Path path) throws IOException {
    Path absolute = path.toAbsolutePath();
    Path existing = nearestExisting(absolute);
    return existing.toRealPath().resolve(existing.relativize(absolute)).normalize();
  }

  static Path nearestExisting(Path path) {
    return Files.exists(path) ? path : nearestExisting(requireNonNull(path.getParent()));
  }
}
