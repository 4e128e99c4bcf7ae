package dev.writepath.format.orc;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.IntervalType;
import dev.writepath.data.MapType;
import dev.writepath.data.NullType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** The columns of one ORC file, in our types. */
final class OrcFileSchema {
  /**
   * Some of a file's top-level columns.
   *
   * @param positions where the file has each field of {@code type}
   */
  record Selection(StructType type, List<Integer> positions) {}

  private static final List<String> ACID_COLUMNS =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  private final Path file;
  private final TypeDescription root;
  private final List<OrcProto.Type> footerTypes;

  OrcFileSchema(Path file, TypeDescription root, List<OrcProto.Type> footerTypes) {
    this.file = file;
    this.root = root;
    this.footerTypes = footerTypes;
    if (root.getCategory() != TypeDescription.Category.STRUCT) {
      throw Condition.UNSUPPORTED_DATATYPE.error(
          "The ORC file %s holds values of type %s, not rows with columns. Leave it out of the input.",
          file, root);
    }
    if (String.join(",", names(root)).equalsIgnoreCase(String.join(",", ACID_COLUMNS))) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "%s belongs to a transactional Hive table, whose files hold deleted rows too. Export the table with Hive first.",
          file);
    }
  }

  StructType all(boolean caseSensitive) {
    return (StructType) convert(root, "", caseSensitive);
  }

  /** The columns that {@code wanted} asks for, under its names. The others may be of any type. */
  Selection select(StructType wanted, boolean positional, boolean caseSensitive) {
    List<String> names = names(root);
    List<Field> fields = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    for (int position = 0; position < names.size(); position++) {
      int index =
          positional
              ? position
              : wanted.indexOf(names.get(position), caseSensitive).orElse(wanted.size());
      if (index < wanted.size()) {
        String name = wanted.field(index).name();
        fields.add(new Field(name, convert(root.getChildren().get(position), name, caseSensitive)));
        positions.add(position);
      }
    }
    return new Selection(distinct(fields, caseSensitive), positions);
  }

  /** The selected columns, and then the others without their types. */
  StructType outline(Selection selected) {
    List<Field> fields = new ArrayList<>(selected.type().fields());
    List<String> names = names(root);
    for (int position = 0; position < names.size(); position++) {
      if (!selected.positions().contains(position)) {
        fields.add(new Field(names.get(position), NullType.VOID));
      }
    }
    return new StructType(fields);
  }

  /** Hive once called every column {@code _col0}, {@code _col1}, and kept the names elsewhere. */
  boolean isNamelessFor(StructType wanted) {
    return names(root).stream()
        .allMatch(
            name ->
                name.matches("_col\\d+")
                    && wanted.indexOf(name, /* caseSensitive= */ false).isEmpty());
  }

  private DataType convert(TypeDescription type, String column, boolean caseSensitive) {
    List<TypeDescription> children = type.getChildren();
    return switch (type.getCategory()) {
      case STRUCT -> struct(type, column, caseSensitive);
      case LIST -> new ArrayType(convert(children.get(0), column + ".element", caseSensitive));
      case MAP ->
          new MapType(
              convert(children.get(0), column + ".key", caseSensitive),
              convert(children.get(1), column + ".value", caseSensitive));
      case STRING, CHAR, VARCHAR -> ScalarType.STRING;
      default ->
          refine(scalar(type, column), type.getAttributeValue(OrcTypes.CATALYST_TYPE), column);
    };
  }

  private DataType scalar(TypeDescription type, String column) {
    return switch (type.getCategory()) {
      case BOOLEAN -> ScalarType.BOOLEAN;
      case BYTE -> ScalarType.BYTE;
      case SHORT -> ScalarType.SHORT;
      case INT -> ScalarType.INT;
      case LONG -> ScalarType.LONG;
      case FLOAT -> ScalarType.FLOAT;
      case DOUBLE -> ScalarType.DOUBLE;
      case DECIMAL -> new DecimalType(type.getPrecision(), type.getScale());
      case BINARY -> ScalarType.BINARY;
      case DATE -> ScalarType.DATE;
      case TIMESTAMP, TIMESTAMP_INSTANT -> ScalarType.TIMESTAMP;
      default -> throw unsupported(column, type.toString());
    };
  }

  /** Spark keeps intervals and times of day in integers, which mean nothing as plain numbers. */
  private DataType refine(DataType stored, @Nullable String sparkType, String column) {
    if (sparkType == null || sparkType.equalsIgnoreCase(stored.sql())) {
      return stored;
    }
    if (stored == ScalarType.LONG && sparkType.equalsIgnoreCase(ScalarType.TIMESTAMP_NTZ.sql())) {
      return ScalarType.TIMESTAMP_NTZ;
    }
    return IntervalType.named(sparkType)
        .filter(interval -> interval.storedAs() == stored)
        .orElseThrow(() -> unsupported(column, sparkType));
  }

  private StructType struct(TypeDescription type, String parent, boolean caseSensitive) {
    List<String> names = names(type);
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String column = parent.isEmpty() ? names.get(i) : parent + "." + names.get(i);
      fields.add(
          new Field(names.get(i), convert(type.getChildren().get(i), column, caseSensitive)));
    }
    return distinct(fields, caseSensitive);
  }

  /** orc-core cuts a name off at a backquote inside it, so the footer's own text is used. */
  private List<String> names(TypeDescription struct) {
    List<String> names = new ArrayList<>(footerTypes.get(struct.getId()).getFieldNamesList());
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).startsWith("`")) {
        names.set(i, struct.getFieldNames().get(i));
      }
    }
    return names;
  }

  private StructType distinct(List<Field> fields, boolean caseSensitive) {
    Set<String> seen =
        caseSensitive ? new HashSet<>() : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Field field : fields) {
      if (!seen.add(field.name())) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "The ORC file %s has two columns named %s. If they differ in case, set %s=true.",
            file, field.quotedName(), Settings.CASE_SENSITIVE.key());
      }
    }
    return new StructType(fields);
  }

  private WriteException unsupported(String column, String type) {
    return Condition.UNSUPPORTED_DATATYPE.error(
        "The column %s of %s has the type %s, which is not supported. Leave the column out with --schema.",
        column, file, type);
  }
}
