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
import dev.writepath.layout.PartitionLevel;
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
  private final List<PartitionLevel> partitions;
  private final ZoneId zone;

  PartitionSpecs(Columns columns, List<PartitionLevel> partitions, ZoneId zone) {
    this.columns = columns;
    this.partitions = partitions;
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
    if (partitions.isEmpty()) {
      throw invalid(spec, "the output has no partitions. Add --partition-by");
    }
    Map<Integer, String> given = new HashMap<>();
    for (String level : spec.split("/", -1)) {
      String[] parts = level.split("=", 2);
      if (parts.length < 2) {
        throw wrongColumns(spec);
      }
      int index = levelOf(PartitionFolders.unescape(parts[0]), spec);
      if (given.put(index, PartitionFolders.unescape(parts[1])) != null) {
        throw wrongColumns(spec);
      }
    }
    if (given.size() != partitions.size()) {
      throw wrongColumns(spec);
    }
    List<@Nullable String> values = new ArrayList<>();
    for (int index = 0; index < partitions.size(); index++) {
      values.add(normalize(requireNonNull(given.get(index)), partitions.get(index), spec));
    }
    return PartitionFolders.path(names(), values);
  }

  private int levelOf(String name, String spec) {
    for (int index = 0; index < partitions.size(); index++) {
      String own = partitions.get(index).name();
      if (columns.caseSensitive() ? own.equals(name) : own.equalsIgnoreCase(name)) {
        return index;
      }
    }
    // A name that is no column at all has an error of its own.
    var unused = columns.indexOf(name, FLAG, Condition.UNRESOLVED_COLUMN);
    throw wrongColumns(spec);
  }

  private List<String> names() {
    return partitions.stream().map(PartitionLevel::name).toList();
  }

  /** Goes through the value itself, so that the text is the one a task makes of that value. */
  private @Nullable String normalize(String text, PartitionLevel level, String spec) {
    if (text.isEmpty() || text.equals(PartitionFolders.DEFAULT_PARTITION)) {
      return null;
    }
    if (level.isDerived()) {
      if (!level.transform().couldGive(text)) {
        throw invalid(
            spec,
            "no folder of %s is named so. An hour is 2024-03-01-09, and a longer unit the start of that"
                .formatted(level.name()));
      }
      return text;
    }
    Field column = level.sourceIn(columns.schema());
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
    String form = names().stream().map(name -> name + "=VALUE").collect(Collectors.joining("/"));
    return invalid(spec, "it needs one value for each partition column, as in " + form);
  }

  private static WriteException invalid(String spec, String reason) {
    return Condition.INVALID_ARGUMENT.error("%s cannot name '%s': %s.", FLAG, spec, reason);
  }
}
