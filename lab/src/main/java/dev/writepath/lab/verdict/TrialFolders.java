package dev.writepath.lab.verdict;

import org.apache.hadoop.fs.Path;

/**
 * Where a trial keeps its files. On a local disk the two folders are one.
 *
 * @param folder in the store under test, for the output
 * @param scratch on a local disk, for the input, a table's catalog and the processes' own files
 */
public record TrialFolders(Path folder, Path scratch) {
  public TrialFolders child(String name) {
    return new TrialFolders(new Path(folder, name), new Path(scratch, name));
  }

  public java.nio.file.Path localScratch() {
    return java.nio.file.Path.of(scratch.toUri().getPath());
  }
}
