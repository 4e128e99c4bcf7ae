package dev.writepath.format.orc;

import dev.writepath.data.ArrayType;
import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import dev.writepath.data.Values;
import dev.writepath.format.value.Utf8;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.TimeZone;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;

/** Plans how the values of one file get from orc-core's vectors into ours, widened if need be. */
final class OrcDeserializer {
  /** Appends one row of the vector that it was made for. */
  @FunctionalInterface
  interface Copier {
    void copy(int row);
  }

  /** A stored column, at any depth, and the vector that orc-core decodes it into. */
  record Source(
      String name,
      DataType type,
      TypeDescription description,
      org.apache.hadoop.hive.ql.exec.vector.ColumnVector vector) {
    Source child(
        String childName,
        DataType childType,
        int index,
        org.apache.hadoop.hive.ql.exec.vector.ColumnVector childVector) {
      return new Source(
          name + "." + childName, childType, description.getChildren().get(index), childVector);
    }
  }

  private final Path file;
  private final boolean proleptic;
  private final boolean caseSensitive;

  OrcDeserializer(Path file, boolean proleptic, boolean caseSensitive) {
    this.file = file;
    this.proleptic = proleptic;
    this.caseSensitive = caseSensitive;
  }

  /** For a column that the file lacks. */
  static Copier nulls(ColumnVector target) {
    return row -> target.appendNull();
  }

  /** The source's type must widen to the target's. */
  Copier copier(Source source, ColumnVector target) {
    var vector = source.vector();
    Copier values = values(source, target);
    // orc-core takes 0.0 for a repeat of -0.0, but decodes each of them all the same.
    boolean trustRepeats = !(vector instanceof DoubleColumnVector);
    return row -> {
      int first = vector.isRepeating ? 0 : row;
      if (!vector.noNulls && vector.isNull[first]) {
        target.appendNull();
      } else {
        values.copy(trustRepeats ? first : row);
      }
    };
  }

  private Copier values(Source source, ColumnVector target) {
    return switch (source.type().kind()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, TIMESTAMP_NTZ, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          integers((LongColumnVector) source.vector(), target);
      case FLOAT, DOUBLE ->
          floatingPoint((DoubleColumnVector) source.vector(), (FixedVector) target);
      case DECIMAL -> decimals(source, target);
      case STRING, BINARY -> bytes(source, (BytesVector) target);
      case DATE -> dates((LongColumnVector) source.vector(), (FixedVector) target);
      case TIMESTAMP -> timestamps(source, (FixedVector) target);
      case ARRAY -> arrays(source, (ListVector) target);
      case MAP -> maps(source, (ListVector) target);
      case STRUCT -> structs(source, (StructVector) target);
    };
  }

  private static Copier integers(LongColumnVector source, ColumnVector target) {
    return switch (target.type().kind()) {
      case DECIMAL -> row -> Values.appendDecimal(target, BigDecimal.valueOf(source.vector[row]));
      case DOUBLE -> row -> ((FixedVector) target).appendDouble((double) source.vector[row]);
      default -> row -> ((FixedVector) target).appendLong(source.vector[row]);
    };
  }

  private static Copier floatingPoint(DoubleColumnVector source, FixedVector target) {
    return target.type() == ScalarType.FLOAT
        ? row -> target.appendFloat((float) source.vector[row])
        : row -> target.appendDouble(source.vector[row]);
  }

  private Copier decimals(Source source, ColumnVector target) {
    int scale = ((DecimalType) source.type()).scale();
    if (source.vector() instanceof Decimal64ColumnVector narrow) {
      if (target instanceof FixedVector fixed && target.type().equals(source.type())) {
        return row -> fixed.appendLong(narrow.vector[row]);
      }
      return row -> appendDecimal(source, BigDecimal.valueOf(narrow.vector[row], scale), target);
    }
    DecimalColumnVector wide = (DecimalColumnVector) source.vector();
    return row ->
        appendDecimal(source, wide.vector[row].getHiveDecimal().bigDecimalValue(), target);
  }

  /** Each value is stored with a scale of its own, which early writers did not limit. */
  private void appendDecimal(Source source, BigDecimal value, ColumnVector target) {
    try {
      Values.appendDecimal(target, value);
    } catch (ArithmeticException e) {
      throw doesNotFit(
          source,
          value.toPlainString() + ", which does not fit " + target.type().sql(),
          "Declare a type that holds it with --schema");
    }
  }

  private Copier bytes(Source source, BytesVector target) {
    BytesColumnVector values = (BytesColumnVector) source.vector();
    boolean text = target.type() == ScalarType.STRING;
    byte[] empty = {};
    return row -> {
      int length = values.length[row];
      // An empty value may have no array behind it.
      if (length == 0) {
        target.append(empty);
        return;
      }
      int start = values.start[row];
      if (text && !Utf8.isValid(values.vector[row], start, start + length)) {
        throw doesNotFit(source, "text that is not UTF-8", "Declare it BINARY with --schema");
      }
      target.append(values.vector[row], start, length);
    };
  }

  private Copier dates(LongColumnVector source, FixedVector target) {
    OrcCalendar calendar = new OrcCalendar(TimeZone.getDefault(), proleptic);
    return row -> target.appendLong(calendar.fromStoredDay(source.vector[row]));
  }

  private Copier timestamps(Source source, FixedVector target) {
    TimestampColumnVector values = (TimestampColumnVector) source.vector();
    // orc-core shows the writer's wall clock in the JVM's zone, unless the column holds instants.
    boolean instants =
        source.description().getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT;
    OrcCalendar calendar =
        new OrcCalendar(instants ? TimeZone.getTimeZone("UTC") : TimeZone.getDefault(), proleptic);
    return row -> {
      // Some writers give a time before 1970 negative nanoseconds, which this sum allows for.
      long nanos =
          Math.floorMod(values.time[row], 1000) * 1_000_000L + values.nanos[row] % 1_000_000;
      long second = Math.floorDiv(values.time[row], 1000);
      if (nanos % 1000 != 0) {
        throw doesNotFit(
            source,
            Instant.ofEpochSecond(second, nanos) + ", which is finer than a microsecond",
            "Round it where it is written, or leave the column out with --schema");
      }
      try {
        target.appendLong(toMicros(calendar.fromStoredSecond(second), nanos / 1000));
      } catch (ArithmeticException | DateTimeException e) {
        throw doesNotFit(
            source, "a time beyond the range of TIMESTAMP", "Leave the column out with --schema");
      }
    };
  }

  /** The earliest timestamp lies in a second whose start is out of range. */
  private static long toMicros(long second, long micros) {
    return second < 0
        ? Math.addExact(Math.multiplyExact(second + 1, 1_000_000), micros - 1_000_000)
        : Math.addExact(Math.multiplyExact(second, 1_000_000), micros);
  }

  private Copier arrays(Source source, ListVector target) {
    ListColumnVector lists = (ListColumnVector) source.vector();
    Source elements =
        source.child("element", ((ArrayType) source.type()).element(), 0, lists.child);
    return ranges(lists, copier(elements, target.elements()), target);
  }

  private Copier maps(Source source, ListVector target) {
    MapColumnVector maps = (MapColumnVector) source.vector();
    MapType type = (MapType) source.type();
    StructVector entries = (StructVector) target.elements();
    Copier keys = copier(source.child("key", type.key(), 0, maps.keys), entries.field(0));
    Copier values = copier(source.child("value", type.value(), 1, maps.values), entries.field(1));
    Copier entry =
        row -> {
          keys.copy(row);
          if (entries.field(0).hasNulls()) {
            throw doesNotFit(source, "a map with a null key", "Leave the column out with --schema");
          }
          values.copy(row);
          entries.endRow();
        };
    return ranges(maps, entry, target);
  }

  private static Copier ranges(MultiValuedColumnVector source, Copier elements, ListVector target) {
    return row -> {
      int start = (int) source.offsets[row];
      for (int i = 0; i < source.lengths[row]; i++) {
        elements.copy(start + i);
      }
      target.endRow();
    };
  }

  private Copier structs(Source source, StructVector target) {
    StructColumnVector structs = (StructColumnVector) source.vector();
    StructType stored = (StructType) source.type();
    StructType wanted = (StructType) target.type();
    Copier[] fields = new Copier[wanted.size()];
    for (int i = 0; i < fields.length; i++) {
      String name = wanted.field(i).name();
      int index = stored.indexOf(name, caseSensitive).orElse(-1);
      fields[i] =
          index < 0
              ? nulls(target.field(i))
              : copier(
                  source.child(name, stored.field(index).type(), index, structs.fields[index]),
                  target.field(i));
    }
    return row -> {
      for (Copier field : fields) {
        field.copy(row);
      }
      target.endRow();
    };
  }

  private WriteException doesNotFit(Source source, String value, String remedy) {
    return Condition.VALUE_DOES_NOT_FIT.error(
        "The column %s of %s holds %s. %s.", source.name(), file, value, remedy);
  }
}
