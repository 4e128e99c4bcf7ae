package dev.writepath.driver.write;

import static java.util.Objects.requireNonNull;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.Field;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.layout.PartitionFolders;
import dev.writepath.layout.PartitionValues;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a partition as a user spells it, such as {@code b=x/A=01}, and names its folder. */
final class PartitionSpecs {
  private static final String FLAG = "--partition-location";

  private final Columns columns;
  private final Map<Integer, String> partitionColumns;
  private final ZoneId zone;

  /** For {@code partitionColumns}: each one's position and its name in folders, outermost first. */
  PartitionSpecs(Columns columns, Map<Integer, String> partitionColumns, ZoneId zone) {
    this.columns = columns;
    this.partitionColumns = partitionColumns;
    this.zone = zone;
  }

  /** The same locations, each under the folder that its partition's rows would otherwise go to. */
  Map<String, String> byFolder(Map<String, String> locations) {
    Map<String, String> byFolder = new TreeMap<>();
    locations.forEach(
        (spec, location) -> {
          String folder = folderOf(spec);
          if (byFolder.put(folder, location) != null) {
            throw invalid(
                spec,
                "the partition %s already has a location. Give it only one".formatted(folder));
          }
        });
    return byFolder;
  }

  private String folderOf(String spec) {
    if (partitionColumns.isEmpty()) {
      throw invalid(spec, "the output has no partitions. Add --partition-by");
    }
    Map<Integer, String> given = new HashMap<>();
    for (String level : spec.split("/", -1)) {
      String[] parts = level.split("=", 2);
      if (parts.length < 2) {
        throw wrongColumns(spec);
      }
      int index =
          columns.indexOf(PartitionFolders.unescape(parts[0]), FLAG, Condition.UNRESOLVED_COLUMN);
      if (given.put(index, PartitionFolders.unescape(parts[1])) != null) {
        throw wrongColumns(spec);
      }
    }
    if (!given.keySet().equals(partitionColumns.keySet())) {
      throw wrongColumns(spec);
    }
    List<@Nullable String> values = new ArrayList<>();
    for (int index : partitionColumns.keySet()) {
      values.add(normalize(requireNonNull(given.get(index)), columns.schema().field(index), spec));
    }
    return PartitionFolders.path(List.copyOf(partitionColumns.values()), values);
  }

  /** Goes through the value itself, so that the text is the one a task makes of that value. */
  private @Nullable String normalize(String text, Field column, String spec) {
    if (text.isEmpty() || text.equals(PartitionFolders.DEFAULT_PARTITION)) {
      return null;
    }
    ValueFormats formats =
        ValueFormats.of(Options.NONE.with("timeZone", zone.getId()), Settings.NONE);
    ValueParser parser = ValueParser.of(column.type(), formats);
    ColumnVector value = ColumnVector.of(column.type());
    if (!parser.append(text, value)) {
      throw invalid(spec, "the column %s takes %s".formatted(column.name(), parser.expected()));
    }
    return PartitionValues.text(value, 0, zone);
  }

  private WriteException wrongColumns(String spec) {
    String form =
        partitionColumns.values().stream()
            .map(name -> name + "=VALUE")
            .collect(Collectors.joining("/"));
    return invalid(spec, "it needs one value for each partition column, as in " + form);
  }

  private static WriteException invalid(String spec, String reason) {
    return Condition.INVALID_ARGUMENT.error("%s cannot name '%s': %s.", FLAG, spec, reason);
  }
}
