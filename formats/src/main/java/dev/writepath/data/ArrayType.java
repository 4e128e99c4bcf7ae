package dev.writepath.data;

/** A sequence of values of one type. */
public record ArrayType(DataType element) implements DataType {
  @Override
  public Kind kind() {
    return Kind.ARRAY;
  }

  @Override
  public String sql() {
    return "ARRAY<" + element.sql() + ">";
  }
}
