package dev.writepath.format.parquet.read;

import dev.writepath.format.parquet.read.StoredColumn.Leaf;
import dev.writepath.format.parquet.read.StoredColumn.Member;
import dev.writepath.format.parquet.read.StoredColumn.Repeated;
import dev.writepath.format.parquet.read.StoredColumn.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/** Finds the lists, maps and structs in a schema, by the format's rules for old and new layouts. */
final class ParquetFileSchema {
  /** Where in the schema a field is, and the levels at which it has a value. */
  private record Place(List<String> path, int definition, int repetition) {
    Place enter(Type field) {
      List<String> longer = new ArrayList<>(path);
      longer.add(field.getName());
      return new Place(
          longer,
          definition + (field.isRepetition(Repetition.REQUIRED) ? 0 : 1),
          repetition + (field.isRepetition(Repetition.REPEATED) ? 1 : 0));
    }
  }

  private ParquetFileSchema() {}

  static Struct of(MessageType schema) {
    return struct(schema, new Place(List.of(), 0, 0));
  }

  /** A repeated field with no list around it is a list itself, which is never null. */
  private static StoredColumn field(Type field, Place parent) {
    Place place = parent.enter(field);
    return field.isRepetition(Repetition.REPEATED)
        ? new Repeated(parent.definition(), place.repetition(), value(field, place), false)
        : value(field, place);
  }

  /** One occurrence of a field. */
  private static StoredColumn value(Type field, Place place) {
    if (field.isPrimitive()) {
      String[] path = place.path().toArray(String[]::new);
      return new Leaf(
          new ColumnDescriptor(
              path, field.asPrimitiveType(), place.repetition(), place.definition()));
    }
    GroupType group = field.asGroupType();
    LogicalTypeAnnotation annotation = group.getLogicalTypeAnnotation();
    if (hasOneRepeatedField(group)) {
      if (annotation instanceof ListLogicalTypeAnnotation) {
        return list(group, place);
      }
      if (annotation instanceof MapLogicalTypeAnnotation
          || annotation instanceof MapKeyValueTypeAnnotation) {
        return map(group.getType(0).asGroupType(), place);
      }
    }
    return struct(group, place);
  }

  private static Struct struct(GroupType group, Place place) {
    List<Member> members =
        group.getFields().stream()
            .map(type -> new Member(type.getName(), idOf(type), field(type, place)))
            .toList();
    return new Struct(place.definition(), place.repetition(), members, members);
  }

  private static OptionalInt idOf(Type field) {
    return field.getId() == null ? OptionalInt.empty() : OptionalInt.of(field.getId().intValue());
  }

  private static Repeated list(GroupType list, Place place) {
    Type repeated = list.getType(0);
    Place inner = place.enter(repeated);
    StoredColumn element =
        isElement(repeated, list.getName())
            ? value(repeated, inner)
            : field(repeated.asGroupType().getType(0), inner);
    return new Repeated(place.definition(), inner.repetition(), element, false);
  }

  /** A map may leave out its values, and is then a list of its keys. */
  private static Repeated map(GroupType entries, Place place) {
    Place inner = place.enter(entries);
    Struct entry = struct(entries, inner);
    int parts = entries.getFieldCount();
    StoredColumn element = parts == 1 ? entry.members().get(0).column() : entry;
    return new Repeated(place.definition(), inner.repetition(), element, parts == 2);
  }

  /** Whether a list's repeated field is the element itself, as Avro and Thrift once wrote it. */
  private static boolean isElement(Type repeated, String listName) {
    return repeated.isPrimitive()
        || repeated.asGroupType().getFieldCount() > 1
        || hasOneRepeatedField(repeated.asGroupType())
        || repeated.getName().equals("array")
        || repeated.getName().equals(listName + "_tuple");
  }

  private static boolean hasOneRepeatedField(GroupType group) {
    return group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED);
  }
}
