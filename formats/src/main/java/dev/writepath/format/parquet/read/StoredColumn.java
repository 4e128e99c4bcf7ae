package dev.writepath.format.parquet.read;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.NullType;
import dev.writepath.data.StructType;
import java.util.List;
import java.util.OptionalInt;
import org.apache.parquet.column.ColumnDescriptor;

/** A column, or a part of one, as a file stores it, with the levels that delimit its values. */
sealed interface StoredColumn {
  /** A leaf at or below this column. Its levels tell where this column is null or empty. */
  ColumnDescriptor firstLeaf();

  /** Its structs, lists and maps, with no type for the scalars. */
  DataType outline();

  /** A scalar. */
  record Leaf(ColumnDescriptor firstLeaf) implements StoredColumn {
    @Override
    public DataType outline() {
      return NullType.VOID;
    }
  }

  /**
   * A struct, or the entry of a map.
   *
   * @param definedAt the least definition level at which it is not null
   * @param depth how many lists and maps it is inside
   * @param members those of the {@code stored} ones that a reader may ask for
   */
  record Struct(int definedAt, int depth, List<Member> stored, List<Member> members)
      implements StoredColumn {
    @Override
    public ColumnDescriptor firstLeaf() {
      return stored.get(0).column().firstLeaf();
    }

    @Override
    public DataType outline() {
      return new StructType(
          members.stream()
              .map(member -> new Field(member.name(), member.column().outline()))
              .toList());
    }

    Struct with(List<Member> visible) {
      return new Struct(definedAt, depth, stored, visible);
    }
  }

  /** A member of a struct, with its field id if it has one. */
  record Member(String name, OptionalInt id, StoredColumn column) {}

  /**
   * A list or a map.
   *
   * @param definedAt the definition level at which it is empty; below that it is null
   * @param depth the repetition level of every element but the first
   */
  record Repeated(int definedAt, int depth, StoredColumn element, boolean isMap)
      implements StoredColumn {
    @Override
    public ColumnDescriptor firstLeaf() {
      return element.firstLeaf();
    }

    @Override
    public DataType outline() {
      return isMap
          ? new MapType(entryPart(0).outline(), entryPart(1).outline())
          : new ArrayType(element.outline());
    }

    Repeated with(StoredColumn other) {
      return new Repeated(definedAt, depth, other, isMap);
    }

    /** The key of a map, at 0, or its value, at 1. */
    StoredColumn entryPart(int index) {
      return ((Struct) element).members().get(index).column();
    }
  }
}
