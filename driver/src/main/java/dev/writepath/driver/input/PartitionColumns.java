package dev.writepath.driver.input;

import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.FormatContext;
import dev.writepath.format.PreferredTypes;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Settings;
import dev.writepath.layout.PartitionDiscovery;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The columns that an input's folders add to those of its files. */
final class PartitionColumns {
  private final Map<String, Set<String>> valuesByName = new LinkedHashMap<>();
  private final List<Path> onePerFolder = new ArrayList<>();
  private final boolean caseSensitive;
  private final ZoneId zone;

  PartitionColumns(InputListing listing, FormatContext context) {
    this.caseSensitive = context.settings().get(Settings.CASE_SENSITIVE);
    this.zone = context.options().timeZone(context.settings());
    Set<Path> folders = new HashSet<>();
    for (InputListing.Entry entry : listing.entries()) {
      Path file = entry.file().getPath();
      if (folders.add(file.getParent())) {
        add(file, PartitionDiscovery.valuesOf(file, entry.base()));
      }
    }
  }

  /** What is left of a declared schema for the files to hold. */
  StructType removeFrom(StructType declared) {
    return new StructType(
        declared.fields().stream()
            .filter(
                field -> valuesByName.keySet().stream().noneMatch(name -> same(name, field.name())))
            .toList());
  }

  /** The columns, with their declared or inferred types, except those that the files hold too. */
  StructType schema(StructType given, StructType fileSchema, PreferredTypes preferred) {
    StructType types = preferredTypes(fileSchema, preferred);
    List<Field> fields = new ArrayList<>();
    valuesByName.forEach(
        (name, texts) -> {
          OptionalInt index = given.indexOf(name, caseSensitive);
          if (fileSchema.indexOf(name, caseSensitive).isEmpty()) {
            fields.add(
                index.isPresent()
                    ? given.field(index.getAsInt())
                    : new Field(name, typeOf(texts, types.find(name, caseSensitive))));
          }
        });
    StructType schema = new StructType(fields);
    // Reading each value now makes one that does not fit a refusal, not a failed job.
    onePerFolder.forEach(file -> PartitionDiscovery.rowOf(file, schema, zone));
    return schema;
  }

  private StructType preferredTypes(StructType fileSchema, PreferredTypes preferred) {
    List<Field> columns = new ArrayList<>(fileSchema.fields());
    valuesByName.keySet().forEach(name -> columns.add(new Field(name, ScalarType.STRING)));
    return preferred.forColumns(new StructType(columns));
  }

  private DataType typeOf(Set<String> texts, Optional<Field> preferred) {
    return preferred
        .map(Field::type)
        .filter(type -> PartitionDiscovery.keepsSpelling(texts, type, zone))
        .orElseGet(() -> PartitionDiscovery.inferType(texts, zone));
  }

  private void add(Path file, Map<String, @Nullable String> values) {
    if (onePerFolder.isEmpty()) {
      values.keySet().forEach(name -> valuesByName.put(name, new LinkedHashSet<>()));
    } else if (!same(valuesByName.keySet().toString(), values.keySet().toString())) {
      throw Condition.CONFLICTING_PARTITION_COLUMN_NAMES.error(
          "The input %s is partitioned by %s, but %s by %s. Name inputs of one layout, or add"
              + " --input-option recursiveFileLookup=true to take no columns from folders.",
          Locations.show(onePerFolder.get(0)),
          valuesByName.keySet(),
          Locations.show(file),
          values.keySet());
    }
    onePerFolder.add(file);
    Iterator<Set<String>> columns = valuesByName.values().iterator();
    for (String value : values.values()) {
      Set<String> texts = columns.next();
      if (value != null) {
        texts.add(value);
      }
    }
  }

  private boolean same(String one, String other) {
    return caseSensitive ? one.equals(other) : one.equalsIgnoreCase(other);
  }
}
