package dev.writepath.data;

import dev.writepath.job.WriteException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Named fields in order: the type of a struct, and the schema of a batch. */
public record StructType(List<Field> fields) implements DataType {
  public StructType {
    fields = new FieldList(fields);
  }

  public static StructType of(Field... fields) {
    return new StructType(List.of(fields));
  }

  /**
   * Reads a schema in Spark's DDL, such as {@code id BIGINT, tags ARRAY<STRING>}.
   *
   * @throws WriteException naming the place where the text stops making sense
   */
  public static StructType parse(String ddl) {
    return new SchemaParser(ddl).schema();
  }

  public int size() {
    return fields.size();
  }

  public Field field(int index) {
    return fields.get(index);
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /** The position of the first field of that name, if there is one. */
  public OptionalInt indexOf(String name, boolean caseSensitive) {
    return ((FieldList) fields).positionOf(name, caseSensitive);
  }

  /**
   * The field spelt exactly so or else, unless case matters, the first of that name in any case.
   */
  public Optional<Field> find(String name, boolean caseSensitive) {
    OptionalInt exact = indexOf(name, true);
    OptionalInt index = exact.isPresent() || caseSensitive ? exact : indexOf(name, false);
    return index.stream().mapToObj(this::field).findAny();
  }

  /** The fields at {@code indexes}, in that order. */
  public StructType select(List<Integer> indexes) {
    return new StructType(indexes.stream().map(fields::get).toList());
  }

  /** The text that {@link #parse} reads back as this schema. */
  public String ddl() {
    return join(" ");
  }

  @Override
  public Kind kind() {
    return Kind.STRUCT;
  }

  @Override
  public String sql() {
    return "STRUCT<" + join(": ") + ">";
  }

  private String join(String beforeType) {
    return fields.stream()
        .map(field -> field.quotedName() + beforeType + field.type().sql())
        .collect(Collectors.joining(", "));
  }
}
