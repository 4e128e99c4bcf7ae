package dev.writepath.layout;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads partition columns back from the names of folders. */
public final class PartitionDiscovery {
  private PartitionDiscovery() {}

  /** The partition folders between {@code base} and {@code file}, outermost first. */
  public static Map<String, @Nullable String> valuesOf(Path file, @Nullable Path base) {
    Deque<String> names = new ArrayDeque<>();
    for (Path up = file.getParent(); up != null && !up.equals(base); up = up.getParent()) {
      names.addFirst(up.getName());
    }
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (String name : names) {
      int equals = name.indexOf('=');
      if (equals > 0) {
        String value = name.substring(equals + 1);
        boolean isNull = value.isEmpty() || value.equals(PartitionFolders.DEFAULT_PARTITION);
        values.put(
            PartitionFolders.unescape(name.substring(0, equals)),
            isNull ? null : PartitionFolders.unescape(value));
      }
    }
    return values;
  }

  /**
   * The first type whose values name their folders exactly as {@code texts} do. So {@code 007}
   * stays text, and writing the column again gives the same folders.
   */
  public static DataType inferType(Set<String> texts, ZoneId zone) {
    List<DataType> candidates =
        new ArrayList<>(List.of(ScalarType.INT, ScalarType.LONG, ScalarType.DOUBLE));
    texts.stream().findAny().flatMap(PartitionDiscovery::decimalLike).ifPresent(candidates::add);
    candidates.addAll(List.of(ScalarType.DATE, ScalarType.TIMESTAMP));
    return candidates.stream()
        .filter(type -> !texts.isEmpty() && keepsSpelling(texts, type, zone))
        .findFirst()
        .orElse(ScalarType.STRING);
  }

  /** Whether each of {@code texts} is a value of {@code type} that names its folder so. */
  public static boolean keepsSpelling(Set<String> texts, DataType type, ZoneId zone) {
    if (type.isNested()) {
      return false;
    }
    UnaryOperator<String> respell = respeller(type, zone);
    return texts.stream().allMatch(text -> text.equals(respell.apply(text)));
  }

  /** From any spelling of a value of {@code type} to that in our folders' names, or else to "". */
  public static UnaryOperator<String> respeller(DataType type, ZoneId zone) {
    ValueParser parser = ValueParser.of(type, formatsIn(zone));
    ColumnVector parsed = ColumnVector.of(type);
    return text -> {
      parsed.truncate(0);
      return parser.append(text, parsed)
          ? String.valueOf(PartitionValues.text(parsed, 0, zone))
          : "";
    };
  }

  /**
   * The partition of {@code file}, as a batch of one row.
   *
   * @throws WriteException if a folder's value does not fit its column's type
   */
  public static ColumnBatch rowOf(Path file, StructType columns, ZoneId zone) {
    Map<String, @Nullable String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(valuesOf(file, null));
    ColumnBatch row = new ColumnBatch(columns);
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.field(i);
      String text = values.get(column.name());
      if (text == null) {
        row.column(i).appendNull();
      } else if (column.type().isNested()
          || !ValueParser.of(column.type(), formatsIn(zone)).append(text, row.column(i))) {
        throw Condition.INVALID_PARTITION_VALUE.error(
            "The folder of %s gives %s the value '%s', which does not fit %s. Declare another type.",
            Locations.show(file), column.name(), text, column.type().sql());
      }
    }
    row.setSize(1);
    return row;
  }

  /** Folder names have one spelling, whatever patterns the files are read with. */
  private static ValueFormats formatsIn(ZoneId zone) {
    return ValueFormats.of(Options.NONE.with("timeZone", zone.getId()), Settings.NONE);
  }

  private static Optional<DecimalType> decimalLike(String text) {
    int scale = text.contains(".") ? text.length() - text.indexOf('.') - 1 : 0;
    return scale <= DecimalType.MAX_PRECISION
        ? Optional.of(new DecimalType(DecimalType.MAX_PRECISION, scale))
        : Optional.empty();
  }
}
