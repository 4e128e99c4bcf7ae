package dev.writepath.format.json;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.Schemas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each {@link Shape} the type that keeps every value, a preferred one where that does. */
final class ShapeTypes {
  private final KeyNames names;
  private final boolean caseSensitive;
  private final Set<String> untyped = new HashSet<>();

  ShapeTypes(KeyNames names, boolean caseSensitive) {
    this.names = names;
    this.caseSensitive = caseSensitive;
  }

  /** The columns of {@code rows}. */
  StructType schema(Shape rows, StructType preferred) {
    untyped.clear();
    return struct("", rows, preferred);
  }

  /** The parts of the last {@link #schema} where only nulls were seen. */
  Set<String> untyped() {
    return Set.copyOf(untyped);
  }

  /**
   * Text keeps any value. It also stands in where only nulls or empty objects were seen, because
   * Parquet has no column without a type or without fields.
   */
  private DataType type(String path, Shape shape, @Nullable DataType preferred) {
    ScalarEvidence scalars = shape.seenScalars();
    Shape elements = shape.seenElements();
    int kinds =
        (scalars != null ? 1 : 0) + (elements != null ? 1 : 0) + (shape.hasObjects() ? 1 : 0);
    if (kinds == 0) {
      untyped.add(path);
    }
    if (kinds != 1 || preferred == ScalarType.STRING) {
      return ScalarType.STRING;
    }
    if (scalars != null) {
      return preferred == null ? scalars.type() : scalars.type(preferred);
    }
    if (elements != null) {
      DataType element = preferred instanceof ArrayType array ? array.element() : null;
      return new ArrayType(type(path + ".element", elements, element));
    }
    if (preferred instanceof MapType map && !map.key().isNested() && allFit(shape, map.value())) {
      return map;
    }
    if (shape.keys().isEmpty()) {
      return preferred instanceof StructType ? preferred : ScalarType.STRING;
    }
    return struct(path, shape, preferred instanceof StructType struct ? struct : StructType.of());
  }

  private StructType struct(String path, Shape object, StructType preferred) {
    List<Map.Entry<String, Shape>> keys = object.keysInOrder();
    List<String> unique = names.of(keys.stream().map(Map.Entry::getKey).toList());
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      String name = unique.get(i);
      String own = Schemas.child(path, new Field(name, ScalarType.STRING));
      DataType type = preferred.find(name, caseSensitive).map(Field::type).orElse(null);
      fields.add(new Field(name, type(own, keys.get(i).getValue(), type)));
    }
    return new StructType(fields);
  }

  /** Whether the value under every key of an object can be read as {@code value}. */
  private boolean allFit(Shape object, DataType value) {
    return object.keys().values().stream().allMatch(shape -> fits(shape, value));
  }

  private boolean fits(Shape shape, DataType wanted) {
    ShapeTypes trial = new ShapeTypes(names, caseSensitive);
    return trial.isPartOf("v", trial.type("v", shape, wanted), wanted);
  }

  private boolean isPartOf(String path, DataType found, DataType wanted) {
    if (found instanceof StructType struct && wanted instanceof StructType whole) {
      return struct.fields().stream()
          .allMatch(
              field ->
                  whole
                      .find(field.name(), /* caseSensitive= */ true)
                      .filter(own -> isPartOf(Schemas.child(path, field), field.type(), own.type()))
                      .isPresent());
    }
    if (found instanceof ArrayType array && wanted instanceof ArrayType whole) {
      return isPartOf(path + ".element", array.element(), whole.element());
    }
    return untyped.contains(path) || found.equals(wanted);
  }
}
