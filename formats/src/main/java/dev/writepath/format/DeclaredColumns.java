package dev.writepath.format;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.job.Setting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Compares the names in a declared schema with those that the files have. */
public final class DeclaredColumns {
  /** Whether a declared column that no file has is refused. */
  public static final Setting<Boolean> CHECK =
      Setting.flag("writepath.input.checkDeclaredColumns", true);

  private final StructType declared;
  private final boolean caseSensitive;
  private final Set<StructType> stored = new LinkedHashSet<>();

  public DeclaredColumns(StructType declared, boolean caseSensitive) {
    this.declared = declared;
    this.caseSensitive = caseSensitive;
  }

  /** Adds the columns of a file. The types of their scalars do not matter. */
  public void add(StructType columns) {
    stored.add(columns);
  }

  /** The result, which tells of declared columns that no file has and of stored ones left out. */
  public Inspection toInspection(List<FileSplit> files, List<String> warnings) {
    List<String> all = new ArrayList<>(warnings);
    String leftOut =
        fieldsOf(List.copyOf(stored)).stream()
            .map(Field::name)
            .filter(name -> declared.indexOf(name, caseSensitive).isEmpty())
            .distinct()
            .collect(Collectors.joining(", "));
    if (!leftOut.isEmpty()) {
      all.add("The declared schema leaves out these columns of the input: %s.".formatted(leftOut));
    }
    List<String> absent = new ArrayList<>();
    Set<String> beside = new LinkedHashSet<>();
    findAbsent("", declared, List.copyOf(stored), absent, beside);
    Optional<String> absence =
        absent.isEmpty() ? Optional.empty() : Optional.of(describe(absent, beside, files));
    return new Inspection(declared, files, all, List.of(), Set.of(), absence);
  }

  /** Where the files have the null type, they have whatever is declared below it. */
  private void findAbsent(
      String path, DataType wanted, List<DataType> found, List<String> absent, Set<String> beside) {
    if (wanted instanceof ArrayType array) {
      List<DataType> elements =
          only(ArrayType.class, found).stream().map(ArrayType::element).toList();
      findAbsent(path + ".element", array.element(), elements, absent, beside);
    } else if (wanted instanceof MapType map) {
      List<DataType> entries =
          only(MapType.class, found).stream().<DataType>map(MapType::entry).toList();
      findAbsent(path, map.entry(), entries, absent, beside);
    } else if (wanted instanceof StructType struct && !only(StructType.class, found).isEmpty()) {
      List<Field> fields = fieldsOf(found);
      int before = absent.size();
      for (Field field : struct.fields()) {
        List<DataType> types =
            fields.stream().filter(other -> isSame(other, field)).map(Field::type).toList();
        if (types.isEmpty()) {
          absent.add(Schemas.child(path, field));
        }
        findAbsent(Schemas.child(path, field), field.type(), types, absent, beside);
      }
      if (absent.size() > before) {
        fields.forEach(field -> beside.add(Schemas.child(path, field)));
      }
    }
  }

  private boolean isSame(Field a, Field b) {
    return caseSensitive ? a.name().equals(b.name()) : a.name().equalsIgnoreCase(b.name());
  }

  private static String describe(List<String> absent, Set<String> beside, List<FileSplit> files) {
    Path first = files.get(0).path();
    return "The schema declares %s, which %s. The input has: %s."
        .formatted(
            String.join(", ", absent),
            files.size() == 1
                ? first + " does not have"
                : "neither " + first + " nor any other input file has",
            String.join(", ", beside));
  }

  private static List<Field> fieldsOf(List<DataType> types) {
    return only(StructType.class, types).stream()
        .flatMap(type -> type.fields().stream())
        .distinct()
        .toList();
  }

  private static <T> List<T> only(Class<T> kind, List<DataType> types) {
    return types.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
