package dev.writepath.format.orc;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructVector;
import dev.writepath.data.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Copies rows into orc-core's vectors. Used by one thread. */
final class OrcSerializer {
  /** Hears of a value that ORC cannot hold exactly. */
  @FunctionalInterface
  interface ChangeListener {
    void changed(String column, Object given, Object readBack);
  }

  private static final int MICROS_PER_SECOND = 1_000_000;

  private final VectorizedRowBatch rows;
  private final boolean proleptic;
  private final OrcCalendar calendar;
  private final ChangeListener listener;

  /** The top-level column that is being copied. */
  private String column = "";

  OrcSerializer(TypeDescription schema, boolean proleptic, ChangeListener listener) {
    this.rows = schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, /* size= */ 1);
    this.proleptic = proleptic;
    // orc-core records the JVM's zone in the file, whatever the session's is.
    this.calendar = new OrcCalendar(TimeZone.getDefault(), proleptic);
    this.listener = listener;
  }

  /** The rows from {@code from} up to {@code to}. They share their bytes with the batch. */
  VectorizedRowBatch serialize(ColumnBatch batch, int from, int to) {
    for (int i = 0; i < rows.numCols; i++) {
      column = batch.schema().field(i).name();
      copy(batch.column(i), from, to - from, rows.cols[i]);
    }
    rows.size = to - from;
    return rows;
  }

  private void copy(
      dev.writepath.data.ColumnVector source, int from, int count, ColumnVector target) {
    target.ensureSize(count, /* preserveData= */ false);
    target.noNulls = !source.hasNulls();
    if (source.hasNulls()) {
      for (int i = 0; i < count; i++) {
        target.isNull[i] = source.isNull(from + i);
      }
    }
    if (source instanceof FixedVector fixed) {
      copyFixed(fixed, from, count, target);
    } else if (source instanceof BytesVector bytes) {
      if (target instanceof DecimalColumnVector decimals) {
        copyWideDecimals(bytes, from, count, decimals);
      } else {
        shareBytes(bytes, from, count, (BytesColumnVector) target);
      }
    } else if (source instanceof ListVector lists) {
      copyLists(lists, from, count, (MultiValuedColumnVector) target);
    } else {
      ColumnVector[] fields = ((StructColumnVector) target).fields;
      for (int i = 0; i < fields.length; i++) {
        copy(((StructVector) source).field(i), from, count, fields[i]);
      }
    }
  }

  private void copyFixed(FixedVector source, int from, int count, ColumnVector target) {
    switch (source.type().kind()) {
      case FLOAT, DOUBLE -> copyFloatingPoint(source, from, count, (DoubleColumnVector) target);
      case DATE -> copyDates(source, from, count, (DateColumnVector) target);
      case TIMESTAMP -> copyTimestamps(source, from, count, (TimestampColumnVector) target);
      default ->
          System.arraycopy(source.values(), from, ((LongColumnVector) target).vector, 0, count);
    }
  }

  private static void copyFloatingPoint(
      FixedVector source, int from, int count, DoubleColumnVector target) {
    boolean narrow = source.type() == ScalarType.FLOAT;
    for (int i = 0; i < count; i++) {
      target.vector[i] = narrow ? source.getFloat(from + i) : source.getDouble(from + i);
    }
  }

  private void copyDates(FixedVector source, int from, int count, DateColumnVector target) {
    target.setUsingProlepticCalendar(proleptic);
    for (int i = 0; i < count; i++) {
      long day = source.getLong(from + i);
      target.vector[i] = calendar.toStoredDay(day);
      long readBack = calendar.fromStoredDay(target.vector[i]);
      if (readBack != day) {
        listener.changed(column, LocalDate.ofEpochDay(day), LocalDate.ofEpochDay(readBack));
      }
    }
  }

  private void copyTimestamps(
      FixedVector source, int from, int count, TimestampColumnVector target) {
    target.setUsingProlepticCalendar(proleptic);
    for (int i = 0; i < count; i++) {
      long micros = source.getLong(from + i);
      long second = Math.floorDiv(micros, MICROS_PER_SECOND);
      int fraction = Math.floorMod(micros, MICROS_PER_SECOND);
      long stored = calendar.toStoredSecond(second);
      target.time[i] = stored * 1000 + fraction / 1000;
      target.nanos[i] = fraction * 1000;
      // ORC rounds milliseconds toward zero, so it cannot tell the last second of 1969 from the
      // next.
      long readBack = stored == -1 && fraction >= 1000 ? 0 : calendar.fromStoredSecond(stored);
      if (readBack != second) {
        listener.changed(
            column, Values.toInstant(micros), Instant.ofEpochSecond(readBack, target.nanos[i]));
      }
    }
  }

  private static void copyWideDecimals(
      BytesVector source, int from, int count, DecimalColumnVector target) {
    for (int i = 0; i < count; i++) {
      int row = from + i;
      if (!source.isNull(row)) {
        target.vector[i].setFromBigIntegerBytesAndScale(
            source.data(), source.start(row), source.length(row), target.scale);
      }
    }
  }

  private static void shareBytes(
      BytesVector source, int from, int count, BytesColumnVector target) {
    for (int i = 0; i < count; i++) {
      target.setRef(i, source.data(), source.start(from + i), source.length(from + i));
    }
  }

  private void copyLists(ListVector source, int from, int count, MultiValuedColumnVector target) {
    int first = source.start(from);
    for (int i = 0; i < count; i++) {
      target.offsets[i] = (long) source.start(from + i) - first;
      target.lengths[i] = (long) source.end(from + i) - source.start(from + i);
    }
    target.childCount = source.start(from + count) - first;
    if (target instanceof MapColumnVector maps) {
      StructVector entries = (StructVector) source.elements();
      copy(entries.field(0), first, target.childCount, maps.keys);
      copy(entries.field(1), first, target.childCount, maps.values);
    } else {
      copy(source.elements(), first, target.childCount, ((ListColumnVector) target).child);
    }
  }
}
