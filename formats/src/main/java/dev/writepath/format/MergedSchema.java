package dev.writepath.format;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.NullType;
import dev.writepath.data.StructType;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The one schema that holds the columns of many self-describing files. */
public final class MergedSchema {
  private final boolean caseSensitive;
  private final Map<StructType, Path> firstWithSchema = new LinkedHashMap<>();
  private StructType merged = StructType.of();

  public MergedSchema(boolean caseSensitive) {
    this.caseSensitive = caseSensitive;
  }

  /**
   * Adds the columns of a file.
   *
   * @throws WriteException naming the column and both files, if an earlier file contradicts it
   */
  public void add(Path file, StructType schema) {
    if (firstWithSchema.containsKey(schema)) {
      return;
    }
    try {
      merged = Schemas.merge(merged, schema, caseSensitive);
    } catch (WriteException e) {
      firstWithSchema.forEach((earlier, path) -> requireFit(path, earlier, file, schema));
      throw conflict("The earlier files", file, e);
    }
    firstWithSchema.put(schema, file);
  }

  /** How many different schemas were added. */
  public int variants() {
    return firstWithSchema.size();
  }

  /** The result, in which a part that no file gave a type has the placeholder. */
  public Inspection toInspection(List<FileSplit> files, List<String> warnings) {
    Set<String> untyped = new LinkedHashSet<>();
    StructType schema = (StructType) withPlaceholders("", merged, untyped);
    return new Inspection(schema, files, warnings, List.of(), untyped, Optional.empty());
  }

  private void requireFit(Path first, StructType known, Path second, StructType schema) {
    try {
      Schemas.merge(known, schema, caseSensitive);
    } catch (WriteException e) {
      throw conflict(first.toString(), second, e);
    }
  }

  private static WriteException conflict(String first, Path second, WriteException cause) {
    return cause
        .condition()
        .error(cause, "%s and %s do not fit each other. %s", first, second, cause.getMessage());
  }

  private static DataType withPlaceholders(String path, DataType type, Set<String> untyped) {
    if (type instanceof StructType struct) {
      List<Field> fields = new ArrayList<>();
      for (Field field : struct.fields()) {
        DataType part = withPlaceholders(Schemas.child(path, field), field.type(), untyped);
        fields.add(new Field(field.name(), part));
      }
      return new StructType(fields);
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(withPlaceholders(path + ".element", array.element(), untyped));
    }
    if (type instanceof MapType map) {
      return new MapType(
          withPlaceholders(path + ".key", map.key(), untyped),
          withPlaceholders(path + ".value", map.value(), untyped));
    }
    if (type == NullType.VOID) {
      untyped.add(path);
      return NullType.PLACEHOLDER;
    }
    return type;
  }
}
