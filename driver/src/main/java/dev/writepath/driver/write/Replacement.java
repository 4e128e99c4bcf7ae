package dev.writepath.driver.write;

import dev.writepath.driver.destination.FolderFit;
import dev.writepath.driver.destination.PartitionSpellings;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * What an overwrite has its protocol delete.
 *
 * @param folders cleared whole, whether or not they get rows
 * @param spellings in a dynamic overwrite, finds the other folders of the partitions that get rows;
 *     the protocol itself replaces those that have the new files' own names
 */
record Replacement(
    List<OutputFolder> folders, boolean isDynamic, Optional<PartitionSpellings> spellings) {
  static Replacement ofFolders(List<OutputFolder> folders) {
    return new Replacement(folders, false, Optional.empty());
  }

  static Replacement ofPartitions(OutputFolder output, Layout layout, Settings settings) {
    PartitionSpellings spellings =
        new PartitionSpellings(output.fs(), output.path(), layout.partitionSchema(), layout.zone());
    return new Replacement(
        List.of(), true, Optional.of(spellings).filter(any -> FolderFit.isChecked(settings)));
  }

  Set<Path> otherFoldersOf(Set<String> partitions) throws IOException {
    return spellings.isPresent() ? spellings.get().otherFolders(partitions) : Set.of();
  }
}
