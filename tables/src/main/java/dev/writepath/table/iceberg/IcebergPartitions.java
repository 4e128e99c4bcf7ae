package dev.writepath.table.iceberg;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.Condition;
import dev.writepath.layout.PartitionLevel;
import dev.writepath.layout.PartitionTransform;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Our partitioning as Iceberg's, and back. */
final class IcebergPartitions {
  /** As a table's metadata spells the transforms that tasks can compute. */
  private static final Pattern TRANSFORM =
      Pattern.compile("(identity|year|month|day|hour|bucket|truncate)(?:\\[(\\d+)])?");

  private IcebergPartitions() {}

  /** The spec for terms such as {@code shop} and {@code day(at)}. */
  static PartitionSpec spec(Identifier table, Schema schema, List<String> partitionBy) {
    try {
      PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
      Set<String> taken = new HashSet<>();
      for (String text : partitionBy) {
        PartitionTransform.Term term =
            schema.findField(text) == null
                ? PartitionTransform.parse(text)
                : new PartitionTransform.Term(PartitionTransform.IDENTITY, text);
        add(spec, term, freeName(term, schema, taken));
      }
      return spec.build();
    } catch (IllegalArgumentException | ValidationException e) {
      throw Condition.INVALID_ARGUMENT.error(
          e,
          "Cannot partition %s by %s: %s. Name columns of simple types, each once, and with one unit of time at most.",
          table,
          String.join(", ", partitionBy),
          e.getMessage());
    }
  }

  /** The levels of a spec, without the fields that a version 1 table has dropped. */
  static List<PartitionLevel> levels(Identifier table, Schema schema, PartitionSpec spec) {
    List<PartitionLevel> levels = new ArrayList<>();
    for (PartitionField field : spec.fields()) {
      if (field.transform().isVoid()) {
        continue;
      }
      Matcher name = TRANSFORM.matcher(field.transform().toString());
      List<Integer> source = positionOf(field.sourceId(), schema.asStruct());
      if (!name.matches() || source.isEmpty()) {
        throw Condition.UNSUPPORTED_FEATURE.error(
            "The table %s is partitioned by %s(%s), which cannot be computed here. Write to another table.",
            table, field.transform(), schema.findColumnName(field.sourceId()));
      }
      PartitionTransform transform =
          new PartitionTransform(
              PartitionTransform.Kind.valueOf(name.group(1).toUpperCase(Locale.ROOT)),
              name.group(2) == null ? 0 : Integer.parseInt(name.group(2)));
      levels.add(new PartitionLevel(field.name(), transform, source));
    }
    return List.copyOf(levels);
  }

  private static void add(PartitionSpec.Builder spec, PartitionTransform.Term term, String name) {
    switch (term.transform().kind()) {
      case IDENTITY -> spec.identity(term.column());
      case YEAR -> spec.year(term.column(), name);
      case MONTH -> spec.month(term.column(), name);
      case DAY -> spec.day(term.column(), name);
      case HOUR -> spec.hour(term.column(), name);
      case BUCKET -> spec.bucket(term.column(), term.transform().argument(), name);
      case TRUNCATE -> spec.truncate(term.column(), term.transform().argument(), name);
    }
  }

  /** Iceberg refuses a derived field that is named like a column. No query uses the name. */
  private static String freeName(PartitionTransform.Term term, Schema schema, Set<String> taken) {
    String name = term.partitionName();
    for (int i = 2; schema.findField(name) != null || !taken.add(name); i++) {
      name = term.partitionName() + "_" + i;
    }
    return name;
  }

  /** Empty if no path through structs leads to the field. */
  private static List<Integer> positionOf(int id, Types.StructType struct) {
    for (int i = 0; i < struct.fields().size(); i++) {
      NestedField field = struct.fields().get(i);
      List<Integer> below =
          field.type().isStructType() ? positionOf(id, field.type().asStructType()) : List.of();
      if (field.fieldId() == id || !below.isEmpty()) {
        return Stream.concat(Stream.of(i), below.stream()).toList();
      }
    }
    return List.of();
  }
}
