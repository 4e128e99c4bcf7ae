package dev.writepath.format.parquet.read;

import dev.writepath.data.ArrayType;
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
  /** Makes each field that the file lacks null throughout. */
  static final IntFunction<Assembler> NULLS = index -> Assembler.NULLS;

  private final ParquetToSparkSchemaConverter types;
  private final ValueDecoders decoders;
  private final List<LeafReader> leaves = new ArrayList<>();
  private final Map<String, TimeUnit> counted = new HashMap<>();

  Assemblers(ParquetToSparkSchemaConverter types, ValueDecoders decoders) {
    this.types = types;
    this.decoders = decoders;
  }

  /** One for each wanted field. For one that the file lacks, {@code absent} gets its position. */
  List<Assembler> fields(Struct stored, StructType wanted, IntFunction<Assembler> absent) {
    return fields(stored, wanted, 0, absent);
  }

  List<LeafReader> leaves() {
    return leaves;
  }

  /** The leaves that have a unit and are read as plain numbers, by their paths in the file. */
  Map<String, TimeUnit> counted() {
    return counted;
  }

  private List<Assembler> fields(
      Struct stored, StructType wanted, int presentAt, IntFunction<Assembler> absent) {
    List<Assembler> fields = new ArrayList<>();
    ColumnMatcher matcher = types.matcher(stored);
    for (Field field : wanted.fields()) {
      Optional<StoredColumn> found = matcher.find(field);
      fields.add(
          found.isPresent()
              ? of(found.get(), field.type(), presentAt)
              : absent.apply(fields.size()));
    }
    return fields;
  }

  private Assembler of(StoredColumn stored, DataType wanted, int presentAt) {
    int first = leaves.size();
    if (stored instanceof Struct struct) {
      List<Assembler> fields = fields(struct, (StructType) wanted, presentAt, NULLS);
      boolean readsLeaf = leaves.size() == first;
      LeafReader leaf = readsLeaf ? addLeaf(struct) : leaves.get(first);
      return new Assembler.OfStruct(struct, presentAt, fields, leaf, readsLeaf);
    }
    if (stored instanceof Repeated repeated) {
      Assembler element =
          wanted instanceof MapType map
              ? entry(repeated, map)
              : of(repeated.element(), ((ArrayType) wanted).element(), repeated.definedAt() + 1);
      return new Assembler.OfRepeated(repeated, presentAt, element, leaves.get(first));
    }
    ColumnDescriptor leaf = stored.firstLeaf();
    if (wanted == ScalarType.INT || wanted == ScalarType.LONG) {
      types.unit(leaf).ifPresent(unit -> counted.put(String.join(".", leaf.getPath()), unit));
    }
    ValueDecoder decoder = decoders.of(leaf, types.convert(stored, wanted), wanted);
    return new Assembler.Scalar(addLeaf(stored), presentAt, decoder, wanted);
  }

  /** A key and its value go by position, since writers have given them various names. */
  private Assembler entry(Repeated map, MapType wanted) {
    int first = leaves.size();
    int presentAt = map.definedAt() + 1;
    List<Assembler> parts =
        List.of(
            of(map.entryPart(0), wanted.key(), presentAt),
            of(map.entryPart(1), wanted.value(), presentAt));
    Assembler entries =
        new Assembler.OfStruct(
            (Struct) map.element(), presentAt, parts, leaves.get(first), /* readsLeaf= */ false);
    return (vector, rows) -> {
      entries.append(vector, rows);
      if (((StructVector) vector).field(0).hasNulls()) {
        throw decoders.doesNotFit(map.firstLeaf(), "a null key, which no map can have.");
      }
    };
  }

  private LeafReader addLeaf(StoredColumn stored) {
    LeafReader leaf = new LeafReader(stored.firstLeaf());
    leaves.add(leaf);
    return leaf;
  }
}
