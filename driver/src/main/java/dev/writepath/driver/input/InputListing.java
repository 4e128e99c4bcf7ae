package dev.writepath.driver.input;

import dev.writepath.format.FormatContext;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** The files that a request's files, folders and globs stand for, in name order within each. */
final class InputListing {
  private static final Setting<Boolean> RECURSIVE = Setting.flag("recursiveFileLookup", false);

  private final FormatContext context;
  private final Consumer<String> warn;
  private final List<Path> roots = new ArrayList<>();
  private final List<FileStatus> files = new ArrayList<>();

  private InputListing(FormatContext context, Consumer<String> warn) {
    this.context = context;
    this.warn = warn;
  }

  static InputListing of(List<String> inputs, FormatContext context, Consumer<String> warn)
      throws IOException {
    if (inputs.isEmpty()) {
      throw new WriteException(
          Condition.INVALID_ARGUMENT, "There is no input. Name a file, a folder or a glob.");
    }
    InputListing listing = new InputListing(context, warn);
    for (String input : inputs) {
      listing.add(Locations.qualify(input, context.conf()));
    }
    return listing;
  }

  List<FileStatus> files() {
    return files;
  }

  /** The files, and the folders they were found in. */
  List<Path> sources() {
    return Stream.concat(roots.stream(), files.stream().map(FileStatus::getPath)).toList();
  }

  private void add(Path input) throws IOException {
    FileSystem fs = input.getFileSystem(context.conf());
    for (FileStatus match : matches(fs, input)) {
      if (match.isDirectory()) {
        roots.add(match.getPath());
        addFolder(fs, match.getPath());
      } else {
        files.add(match);
      }
    }
  }

  /** A name that exists is taken as it is, even if it looks like a glob. */
  private static List<FileStatus> matches(FileSystem fs, Path input) throws IOException {
    Optional<FileStatus> exact = Folders.status(fs, input);
    if (exact.isPresent()) {
      return List.of(exact.get());
    }
    FileStatus[] found =
        new GlobPattern(input.toString()).hasWildcard() ? fs.globStatus(input) : null;
    List<FileStatus> visible =
        found == null ? List.of() : Stream.of(found).filter(Folders::isVisible).sorted().toList();
    if (visible.isEmpty()) {
      throw new WriteException(
          Condition.PATH_NOT_FOUND,
          "The input %s does not exist. Check its spelling.".formatted(Locations.show(input)));
    }
    return visible;
  }

  private void addFolder(FileSystem fs, Path folder) throws IOException {
    boolean recursive = context.options().get(RECURSIVE);
    for (FileStatus child : Folders.list(fs, folder)) {
      if (!Folders.isVisible(child)) {
        continue;
      }
      if (!child.isDirectory()) {
        files.add(child);
      } else if (recursive) {
        addFolder(fs, child.getPath());
      } else {
        warn.accept(
            "The sub-folder %s is not read. To read it, add --input-option %s=true."
                .formatted(Locations.show(child.getPath()), RECURSIVE.key()));
      }
    }
  }
}
