package dev.writepath.format;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.DataType.Kind;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.NullType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.fs.Path;

/** How the schemas of self-describing files meet each other, and a declared one. */
public final class Schemas {
  private static final List<Kind> INTEGERS = List.of(Kind.BYTE, Kind.SHORT, Kind.INT, Kind.LONG);

  /** The digits of the greatest value of each of {@link #INTEGERS}. */
  private static final List<Integer> DIGITS = List.of(3, 5, 10, 19);

  private Schemas() {}

  /**
   * The columns of {@code a}, then those that only {@code b} has, at every depth. A column of both
   * takes the type that the other one {@link #widens} to.
   *
   * @throws WriteException naming a column for which there is no such type
   */
  public static StructType merge(StructType a, StructType b, boolean caseSensitive) {
    return a.equals(b) ? a : mergeFields("", a, b, caseSensitive);
  }

  /**
   * Whether every value of {@code from} is exactly a value of {@code to}. A struct widens if each
   * of its fields does, to one of the same name.
   */
  public static boolean widens(DataType from, DataType to) {
    if (from instanceof ArrayType array && to instanceof ArrayType wider) {
      return widens(array.element(), wider.element());
    }
    if (from instanceof MapType map && to instanceof MapType wider) {
      return widens(map.entry(), wider.entry());
    }
    if (from instanceof StructType struct && to instanceof StructType wider) {
      return struct.fields().stream().allMatch(field -> widensInto(field, wider));
    }
    return from == NullType.VOID || from.equals(to) || scalarWidens(from, to);
  }

  /**
   * Whether {@code to} is text, and the values of {@code from} have a spelling that keeps them
   * apart. Only a compaction that is asked to makes that change.
   */
  public static boolean printsAs(DataType from, DataType to) {
    return to == ScalarType.STRING
        && from != NullType.VOID
        && switch (from.kind()) {
          case STRING, BINARY, ARRAY, MAP, STRUCT -> false;
          default -> true;
        };
  }

  /** Whether a compaction can turn a column of {@code from} into one of {@code to}. */
  public static boolean converts(DataType from, DataType to) {
    return widens(from, to) || printsAs(from, to);
  }

  /**
   * Checks that a file can be read with a declared schema. Either may have columns that the other
   * lacks, at any depth.
   *
   * @throws WriteException naming a column whose stored type does not widen to the declared one
   */
  public static void checkDeclared(
      StructType stored, StructType declared, boolean caseSensitive, Path file) {
    check("", stored, declared, caseSensitive, file);
  }

  private static void check(
      String column, DataType stored, DataType declared, boolean caseSensitive, Path file) {
    if (stored instanceof StructType struct && declared instanceof StructType wanted) {
      for (Field field : struct.fields()) {
        OptionalInt index = wanted.indexOf(field.name(), caseSensitive);
        if (index.isPresent()) {
          DataType type = wanted.field(index.getAsInt()).type();
          check(child(column, field), field.type(), type, caseSensitive, file);
        }
      }
    } else if (stored instanceof ArrayType array && declared instanceof ArrayType wanted) {
      check(column + ".element", array.element(), wanted.element(), caseSensitive, file);
    } else if (stored instanceof MapType map && declared instanceof MapType wanted) {
      check(column, map.entry(), wanted.entry(), caseSensitive, file);
    } else if (!widens(stored, declared)) {
      throw Condition.CANNOT_MERGE_SCHEMAS.error(
          "The column %s is declared %s, but %s stores it as %s, which does not convert without "
              + "loss. Declare the stored type, or a wider one.",
          column, declared.sql(), file, stored.sql());
    }
  }

  private static StructType mergeFields(
      String parent, StructType a, StructType b, boolean caseSensitive) {
    List<Field> fields = new ArrayList<>(a.fields());
    for (Field field : b.fields()) {
      OptionalInt index = a.indexOf(field.name(), caseSensitive);
      if (index.isEmpty()) {
        fields.add(field);
      } else {
        Field known = fields.get(index.getAsInt());
        DataType type = mergeTypes(child(parent, known), known.type(), field.type(), caseSensitive);
        fields.set(index.getAsInt(), new Field(known.name(), type));
      }
    }
    return new StructType(fields);
  }

  private static DataType mergeTypes(String column, DataType a, DataType b, boolean caseSensitive) {
    if (a instanceof StructType left && b instanceof StructType right) {
      return mergeFields(column, left, right, caseSensitive);
    }
    if (a instanceof ArrayType left && b instanceof ArrayType right) {
      return new ArrayType(
          mergeTypes(column + ".element", left.element(), right.element(), caseSensitive));
    }
    if (a instanceof MapType left && b instanceof MapType right) {
      StructType entry = mergeFields(column, left.entry(), right.entry(), caseSensitive);
      return new MapType(entry.field(0).type(), entry.field(1).type());
    }
    if (widens(b, a)) {
      return a;
    }
    if (widens(a, b)) {
      return b;
    }
    if (a instanceof DecimalType left && b instanceof DecimalType right) {
      int scale = Math.max(left.scale(), right.scale());
      int precision = Math.max(wholeDigits(left), wholeDigits(right)) + scale;
      if (precision <= DecimalType.MAX_PRECISION) {
        return new DecimalType(precision, scale);
      }
    }
    throw Condition.CANNOT_MERGE_SCHEMAS.error(
        "The column %s is %s in one input file and %s in another. Write those files separately, "
            + "or leave the column out with --schema. To mend their folder in place, give "
            + "'writepath compact' a --column-type that holds both, such as STRING.",
        column, a.sql(), b.sql());
  }

  private static boolean scalarWidens(DataType from, DataType to) {
    int rank = INTEGERS.indexOf(from.kind());
    if (to instanceof DecimalType wider) {
      return from instanceof DecimalType decimal
          ? decimal.scale() <= wider.scale() && wholeDigits(decimal) <= wholeDigits(wider)
          : rank >= 0 && DIGITS.get(rank) <= wholeDigits(wider);
    }
    return switch (to.kind()) {
      case SHORT, INT, LONG -> rank >= 0 && rank <= INTEGERS.indexOf(to.kind());
      case DOUBLE -> from.kind() == Kind.FLOAT || (rank >= 0 && from.kind() != Kind.LONG);
      case BINARY -> from.kind() == Kind.STRING;
      default -> false;
    };
  }

  private static boolean widensInto(Field field, StructType struct) {
    OptionalInt index = struct.indexOf(field.name(), /* caseSensitive= */ true);
    return index.isPresent() && widens(field.type(), struct.field(index.getAsInt()).type());
  }

  private static int wholeDigits(DecimalType type) {
    return type.precision() - type.scale();
  }

  /** The path of a field, as messages and {@link Inspection#untyped} spell it. */
  public static String child(String parent, Field field) {
    return parent.isEmpty() ? field.quotedName() : parent + "." + field.quotedName();
  }
}
