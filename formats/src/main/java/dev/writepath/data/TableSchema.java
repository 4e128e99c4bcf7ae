package dev.writepath.data;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * The columns of a table, which has a lasting id for every field at every depth.
 *
 * @param ids depth first, each field before its parts: an array's element, a map's key and value
 * @param required the ids of the fields that are never null
 */
public record TableSchema(StructType type, List<Integer> ids, Set<Integer> required) {
  /** A field, an element, a key or a value. */
  public record Column(String name, DataType type, int id, boolean required, List<Column> parts) {}

  public List<Column> columns() {
    return partsOf(type, ids.iterator());
  }

  private List<Column> partsOf(DataType parent, Iterator<Integer> nextIds) {
    List<Column> parts = new ArrayList<>();
    for (Field field : fieldsOf(parent)) {
      int id = nextIds.next();
      DataType held = field.type();
      parts.add(new Column(field.name(), held, id, required.contains(id), partsOf(held, nextIds)));
    }
    return parts;
  }

  private static List<Field> fieldsOf(DataType type) {
    if (type instanceof ArrayType array) {
      return List.of(new Field("element", array.element()));
    }
    if (type instanceof MapType map) {
      return map.entry().fields();
    }
    return type instanceof StructType struct ? struct.fields() : List.of();
  }
}
