package dev.writepath.driver.destination;

import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.layout.PartitionDiscovery;
import dev.writepath.layout.PartitionFolders;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Finds the folders that hold a partition under another spelling, such as {@code size=2} for {@code
 * size=2.0} or {@code city=New%20York} for {@code city=New York}. A dynamic overwrite replaces them
 * too.
 *
 * @param columns the partition columns, outermost first
 */
public record PartitionSpellings(FileSystem fs, Path folder, StructType columns, ZoneId zone) {
  /** An existing folder, and the written partitions that it may lead to, each as its names. */
  private record Match(FileStatus folder, List<List<String>> partitions) {}

  /**
   * The other folders of {@code partitions}. Only the folders above those are listed.
   *
   * @param partitions as a task names them, such as {@code year=2024/city=New York}
   */
  public Set<Path> otherFolders(Set<String> partitions) throws IOException {
    List<List<String>> written = partitions.stream().map(path -> List.of(path.split("/"))).toList();
    List<Match> matches =
        Folders.status(fs, folder).map(root -> new Match(root, written)).stream().toList();
    for (int depth = 0; depth < columns.size(); depth++) {
      matches = below(matches, depth);
    }
    Set<Path> others = new TreeSet<>();
    matches.forEach(match -> others.add(match.folder().getPath()));
    partitions.forEach(own -> others.remove(new Path(folder + "/" + own)));
    return others;
  }

  private List<Match> below(List<Match> parents, int depth) throws IOException {
    Field column = columns.field(depth);
    List<List<FileStatus>> children =
        TextFiles.inspectEach(
            parents.stream().map(Match::folder).toList(),
            parent ->
                Folders.list(fs, parent.getPath()).stream()
                    .filter(child -> child.isDirectory() && isOf(column, child))
                    .toList());
    // If another folder is named A1, the column is text, and 007 differs from 7.
    boolean areTyped =
        children.stream()
            .flatMap(List::stream)
            .allMatch(child -> valueOf(child.getPath().getName(), column.type()).isPresent());
    DataType type = areTyped ? column.type() : ScalarType.STRING;
    List<Match> matches = new ArrayList<>();
    for (int i = 0; i < parents.size(); i++) {
      Map<Optional<String>, List<List<String>>> byValue =
          parents.get(i).partitions().stream()
              .collect(Collectors.groupingBy(names -> valueOf(names.get(depth), type)));
      for (FileStatus child : children.get(i)) {
        List<List<String>> partitions = byValue.get(valueOf(child.getPath().getName(), type));
        if (partitions != null) {
          matches.add(new Match(child, partitions));
        }
      }
    }
    return matches;
  }

  private static boolean isOf(Field column, FileStatus child) {
    String name = child.getPath().getName();
    int equals = name.indexOf('=');
    return equals > 0
        && PartitionFolders.unescape(name.substring(0, equals)).equalsIgnoreCase(column.name());
  }

  /** One text for every spelling of a value. Empty if the name holds no value of that type. */
  private Optional<String> valueOf(String name, DataType type) {
    String text = PartitionFolders.unescape(name.substring(name.indexOf('=') + 1));
    if (text.isEmpty() || text.equals(PartitionFolders.DEFAULT_PARTITION)) {
      return Optional.of("");
    }
    if (type == ScalarType.STRING || type == ScalarType.BINARY) {
      return Optional.of(text);
    }
    if (InferredTypes.isNumber(type)) {
      return number(text);
    }
    return Optional.of(PartitionDiscovery.respeller(type, zone).apply(text))
        .filter(value -> !value.isEmpty());
  }

  /** Compares digits, since two long names may round to one double. */
  private static Optional<String> number(String text) {
    if (List.of("NaN", "Infinity", "-Infinity", "-0.0").contains(text)) {
      return Optional.of(text);
    }
    try {
      return Optional.of(new BigDecimal(text).stripTrailingZeros().toString());
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
    }
  }
}
