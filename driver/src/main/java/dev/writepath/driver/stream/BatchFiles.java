package dev.writepath.driver.stream;

import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputListing;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FileVersion;
import dev.writepath.format.FormatContext;
import dev.writepath.format.registry.Formats;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The input of one batch.
 *
 * @param listing the listing that the files came from, cut down to them
 * @param taken the files as the checkpoint records them
 * @param versions what they were before their checksums were taken
 */
record BatchFiles(
    InputListing listing,
    List<UnreadRows> rows,
    List<SourceFile> taken,
    Map<Path, FileVersion> versions) {
  /** The planned {@code input} without the rows that earlier batches committed. */
  Input unreadPartOf(Input input, FormatContext context) throws IOException {
    // Tasks notice a change after planning. This catches one between the checksum and planning.
    for (Map.Entry<Path, FileVersion> file : versions.entrySet()) {
      file.getValue().require(file.getKey(), context.conf());
    }
    Map<Path, UnreadRows> grown = new HashMap<>();
    rows.stream()
        .filter(part -> part.start() > 0)
        .forEach(part -> grown.put(part.file().path(), part));
    FileSource source = Formats.source(input.scan().format());
    for (FileSplit split : input.splits().stream().flatMap(List::stream).toList()) {
      UnreadRows part = grown.get(split.path());
      if (part != null && source.split(split.range(0, 2), 1, context).size() < 2) {
        throw InputChanges.cannotContinue(
            part.file(), part.start(), "and is of a kind that can be read only from its start");
      }
    }
    return input.mapSplits(
        split -> {
          UnreadRows part = grown.get(split.path());
          long start = Math.max(split.start(), part == null ? 0 : part.start());
          return start < split.end()
              ? Optional.of(split.range(start, split.end()))
              : Optional.empty();
        });
  }
}
