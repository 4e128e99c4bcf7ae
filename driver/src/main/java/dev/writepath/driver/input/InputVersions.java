package dev.writepath.driver.input;

import dev.writepath.format.FileSplit;
import dev.writepath.format.FileVersion;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The version of each input file, taken before anything reads it. */
final class InputVersions {
  private final Map<Path, FileVersion> versions = new LinkedHashMap<>();
  private final Configuration conf;

  /**
   * Asks the store anew, as executors will. A listing may come from a stream's log, and an object
   * store need not describe a file in a listing as it does alone.
   */
  InputVersions(List<FileStatus> files, Configuration conf) throws IOException {
    this.conf = conf;
    List<Optional<FileVersion>> found =
        TextFiles.inspectEach(files, file -> FileVersion.current(file.getPath(), conf));
    for (int i = 0; i < files.size(); i++) {
      FileStatus listed = files.get(i);
      // A missing file is reported when it is opened.
      if (found.get(i).isPresent()) {
        if (found.get(i).get().length() != listed.getLen()) {
          throw FileVersion.changed(listed.getPath());
        }
        versions.put(listed.getPath(), found.get(i).get());
      }
    }
  }

  /** The files, each with the version that its readers check. */
  List<FileSplit> addTo(List<FileSplit> files) {
    return files.stream()
        .map(
            file ->
                Optional.ofNullable(versions.get(file.path()))
                    .orElseThrow(() -> FileVersion.changed(file.path()))
                    .addTo(file))
        .toList();
  }

  /** Runs {@code reading}, and blames its failure on a file that changed, if one did. */
  <T> T explaining(IoCallable<T> reading) throws IOException {
    try {
      return reading.call();
    } catch (IOException | RuntimeException failure) {
      try {
        for (Map.Entry<Path, FileVersion> file : versions.entrySet()) {
          file.getValue().require(file.getKey(), conf);
        }
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
  }

  /** A value that is equal for two jobs that read the same versions of the same files. */
  String describe() {
    return versions.toString();
  }
}
