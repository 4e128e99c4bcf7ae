package dev.writepath.layout;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import dev.writepath.format.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Gives an input's rows the columns of their destination, which the driver has matched: by name at
 * every depth, widened where the types differ, and null where the input has none. Used by one
 * thread.
 */
public final class RowFit {
  private static final int MISSING = -1;

  private final boolean caseSensitive;
  private final List<Source> sources;
  private final ColumnBatch converted;

  /** Where among the input's fields a field of the destination is, and how its values get over. */
  private record Source(int index, Widening widening) {}

  public RowFit(StructType input, StructType destination, boolean caseSensitive) {
    this.caseSensitive = caseSensitive;
    this.sources = match(input, destination);
    this.converted = new ColumnBatch(destination);
  }

  /** The rows as the destination has them, valid until the next call. */
  public ColumnBatch apply(ColumnBatch input) {
    converted.clear();
    List<ColumnVector> vectors = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      vectors.add(convert(input, sources.get(i), converted.column(i)));
    }
    return new ColumnBatch(converted.schema(), vectors, input.size());
  }

  private static ColumnVector convert(ColumnBatch input, Source source, ColumnVector target) {
    if (source.index() == MISSING) {
      for (int row = 0; row < input.size(); row++) {
        target.appendNull();
      }
      return target;
    }
    ColumnVector given = input.column(source.index());
    if (given.type().equals(target.type())) {
      return given;
    }
    for (int row = 0; row < input.size(); row++) {
      source.widening().append(given, row, target);
    }
    return target;
  }

  /** A field goes to the one spelt exactly like it, before any that differs in case. */
  private List<Source> match(StructType input, StructType destination) {
    List<Source> found = new ArrayList<>();
    for (Field field : destination.fields()) {
      found.add(
          input
              .find(field.name(), caseSensitive)
              .filter(
                  given -> destination.find(given.name(), caseSensitive).equals(Optional.of(field)))
              .map(
                  given ->
                      new Source(
                          input.indexOf(given.name(), /* caseSensitive= */ true).orElseThrow(),
                          widening(given.type(), field.type())))
              .orElse(new Source(MISSING, Widening.OF_NULLS)));
    }
    return found;
  }

  private Widening widening(DataType from, DataType to) {
    if (from instanceof StructType input && to instanceof StructType destination) {
      return ofStruct(match(input, destination));
    }
    if (from instanceof ArrayType input && to instanceof ArrayType destination) {
      return Widening.ofList(widening(input.element(), destination.element()));
    }
    if (from instanceof MapType input && to instanceof MapType destination) {
      return Widening.ofList(widening(input.entry(), destination.entry()));
    }
    if (Schemas.printsAs(from, to)) {
      return Widening.toText(from);
    }
    return Schemas.widens(from, to) ? Widening.ofScalar(from, to) : Widening.OF_NULLS;
  }

  private static Widening ofStruct(List<Source> fields) {
    return (source, row, target) -> {
      StructVector struct = (StructVector) target;
      for (int i = 0; i < fields.size(); i++) {
        Source field = fields.get(i);
        if (field.index() == MISSING) {
          struct.field(i).appendNull();
        } else {
          field
              .widening()
              .append(((StructVector) source).field(field.index()), row, struct.field(i));
        }
      }
      struct.endRow();
    };
  }
}
