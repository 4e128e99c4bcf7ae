package dev.writepath.format.parquet.read;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import dev.writepath.format.parquet.read.StoredColumn.Repeated;
import dev.writepath.format.parquet.read.StoredColumn.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.apache.parquet.column.ColumnDescriptor;

/** Builds the assemblers for one file, and collects the leaves that they read. */
final class Assemblers {
  /** Makes a field that the file lacks null throughout. */
  static final IntFunction<Assembler> NULLS = index -> ColumnVector::appendNull;

  private final ParquetToSparkSchemaConverter types;
  private final ValueDecoders decoders;
  private final List<LeafCursor> leaves = new ArrayList<>();
  private final Map<String, TimeUnit> counted = new HashMap<>();

  Assemblers(ParquetToSparkSchemaConverter types, ValueDecoders decoders) {
    this.types = types;
    this.decoders = decoders;
  }

  /** One for each wanted field. For one that the file lacks, {@code absent} gets its position. */
  List<Assembler> fields(Struct stored, StructType wanted, IntFunction<Assembler> absent) {
    List<Assembler> fields = new ArrayList<>();
    ColumnMatcher matcher = types.matcher(stored);
    for (Field field : wanted.fields()) {
      Optional<StoredColumn> found = matcher.find(field);
      fields.add(found.isPresent() ? of(found.get(), field.type()) : absent.apply(fields.size()));
    }
    return fields;
  }

  List<LeafCursor> leaves() {
    return leavesFrom(0);
  }

  /** The leaves that have a unit and are read as plain numbers, by their paths in the file. */
  Map<String, TimeUnit> counted() {
    return counted;
  }

  private Assembler of(StoredColumn stored, DataType wanted) {
    int first = leaves.size();
    if (stored instanceof Struct struct) {
      List<Assembler> fields = fields(struct, (StructType) wanted, NULLS);
      return leaves.size() == first
          ? new Assembler.OfOtherFields(struct, cursor(struct))
          : new Assembler.OfStruct(struct.definedAt(), fields, leavesFrom(first));
    }
    if (stored instanceof Repeated repeated) {
      Assembler element =
          wanted instanceof MapType map
              ? entry(repeated, map)
              : of(repeated.element(), ((ArrayType) wanted).element());
      return new Assembler.OfRepeated(repeated, element, leavesFrom(first));
    }
    ColumnDescriptor leaf = stored.firstLeaf();
    if (wanted == ScalarType.INT || wanted == ScalarType.LONG) {
      types.unit(leaf).ifPresent(unit -> counted.put(String.join(".", leaf.getPath()), unit));
    }
    ValueDecoder decoder = decoders.of(leaf, types.convert(stored, wanted), wanted);
    return new Assembler.Scalar(cursor(stored), decoder);
  }

  /** A key and its value go by position, since writers have given them various names. */
  private Assembler entry(Repeated map, MapType wanted) {
    Assembler key = of(map.entryPart(0), wanted.key());
    Assembler value = of(map.entryPart(1), wanted.value());
    return vector -> {
      StructVector entries = (StructVector) vector;
      key.append(entries.field(0));
      if (entries.field(0).hasNulls()) {
        throw decoders.doesNotFit(map.firstLeaf(), "a null key, which no map can have.");
      }
      value.append(entries.field(1));
      entries.endRow();
    };
  }

  private LeafCursor cursor(StoredColumn stored) {
    LeafCursor cursor = new LeafCursor(stored.firstLeaf());
    leaves.add(cursor);
    return cursor;
  }

  private List<LeafCursor> leavesFrom(int first) {
    return List.copyOf(leaves.subList(first, leaves.size()));
  }
}
