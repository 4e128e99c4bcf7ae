package dev.writepath.data;

/**
 * The type of a stored column that can hold only nulls. It gives way to any other type while the
 * schemas of files are merged, and no batch has it.
 */
public enum NullType implements DataType {
  VOID;

  /** What such a column becomes if nothing gives it a type. */
  public static final ScalarType PLACEHOLDER = ScalarType.STRING;

  @Override
  public Kind kind() {
    return PLACEHOLDER.kind();
  }

  @Override
  public String sql() {
    return name();
  }
}
