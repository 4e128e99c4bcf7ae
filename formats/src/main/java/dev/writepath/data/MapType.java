package dev.writepath.data;

/** Entries in the order they were added. A key is never null. */
public record MapType(DataType key, DataType value) implements DataType {
  /** The type of one entry. */
  public StructType entry() {
    return StructType.of(new Field("key", key), new Field("value", value));
  }

  @Override
  public Kind kind() {
    return Kind.MAP;
  }

  @Override
  public String sql() {
    return "MAP<" + key.sql() + ", " + value.sql() + ">";
  }
}
