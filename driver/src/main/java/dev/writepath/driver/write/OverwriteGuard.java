package dev.writepath.driver.write;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WorkingFolder;
import dev.writepath.job.WriteException;
import dev.writepath.journal.BatchMarkers;
import dev.writepath.layout.TableFolders;
import dev.writepath.store.Folders;
import dev.writepath.table.Catalogs;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Refuses to overwrite a folder whose loss nobody can have meant. Links are followed first. */
final class OverwriteGuard {
  private final FileSystem fs;
  private final Path output;
  private final Map<Path, Path> realFolders = new HashMap<>();

  OverwriteGuard(FileSystem fs, Path output) throws IOException {
    this.fs = fs;
    this.output = Locations.real(output);
  }

  void check(List<Path> inputs, Configuration conf) throws IOException {
    for (Path input : inputs) {
      spare(input, "the input");
    }
    spareLocal(WorkingFolder.of(conf).toString(), "the working folder");
    spareLocal(System.getProperty("user.home"), "the home folder");
    spareLocal(System.getenv("HOME"), "the home folder");
    searchForState(output);
  }

  private void spareLocal(@Nullable String folder, String what) throws IOException {
    if (folder != null && folder.startsWith("/")) {
      spare(new Path("file", null, folder), what);
    }
  }

  /** Deleting a link on the way to an input loses it for this job, as deleting its target does. */
  private void spare(Path precious, String what) throws IOException {
    boolean atRisk = Locations.isWithin(Locations.real(precious), output);
    for (Path up = precious.getParent(); up != null && !atRisk; up = up.getParent()) {
      atRisk = Locations.isWithin(realFolder(up), output);
    }
    if (atRisk) {
      throw refusal(what, precious);
    }
  }

  private Path realFolder(Path folder) throws IOException {
    Path real = realFolders.get(folder);
    if (real == null) {
      real = Locations.real(folder);
      realFolders.put(folder, real);
    }
    return real;
  }

  /**
   * Tables, warehouses and checkpoints are known by their files, since any run may have made them.
   */
  private void searchForState(Path folder) throws IOException {
    List<FileStatus> children = Folders.list(fs, folder);
    TableFolders.requireNone(fs, children);
    Set<String> names =
        children.stream().map(child -> child.getPath().getName()).collect(Collectors.toSet());
    if (Catalogs.isWarehouse(names)) {
      throw refusal("the warehouse", folder);
    }
    if (names.contains("offsets") && (names.contains("metadata") || names.contains("commits"))) {
      throw refusal("the checkpoint", folder);
    }
    for (FileStatus child : children) {
      if (child.isDirectory()
          && !child.getPath().getName().equals(BatchMarkers.FOLDER)
          && !Locations.isLink(child.getPath())) {
        searchForState(child.getPath());
      }
    }
  }

  private WriteException refusal(String what, Path precious) {
    return Condition.UNSUPPORTED_OVERWRITE.error(
        "Cannot overwrite %s: that would delete %s, %s. Write to another folder.",
        Locations.show(output), what, Locations.show(precious));
  }
}
