package dev.writepath.format.json;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Objects whose keys name fields. A missing key is null, and an unknown one is skipped. */
final class JsonStructReader extends JsonValueReader {
  private final Fields fields;

  JsonStructReader(StructVector vector, JsonInputOptions options) {
    super(vector);
    fields = new Fields((StructType) vector.type(), vector::field, options, field -> options);
  }

  @Override
  boolean append(JsonToken token, JsonTokens input) throws Refusal {
    if (token != JsonToken.START_OBJECT) {
      return false;
    }
    fields.read(input, vector.size());
    ((StructVector) vector).endRow();
    return true;
  }

  @Override
  String expected() {
    return "an object";
  }

  /** The fields of a struct, or the columns of a row. */
  static final class Fields {
    private final KeyMap<JsonValueReader> byKey = new KeyMap<>();
    private final boolean refusesOtherKeys;
    private final ColumnVector[] vectors;

    private Fields(
        StructType type,
        IntFunction<ColumnVector> vectorAt,
        JsonInputOptions shared,
        Function<Field, JsonInputOptions> optionsOf) {
      refusesOtherKeys = shared.given().get(JsonInputOptions.REFUSES_OTHER_KEYS);
      vectors = IntStream.range(0, type.size()).mapToObj(vectorAt).toArray(ColumnVector[]::new);
      for (int i = 0; i < vectors.length; i++) {
        Field field = type.field(i);
        JsonInputOptions options = optionsOf.apply(field);
        byKey.put(
            KeyNames.keyOf(field.name(), options.given()), JsonValueReader.of(vectors[i], options));
      }
    }

    static Fields ofRow(ColumnBatch batch, JsonInputOptions options) {
      return new Fields(
          batch.schema(), batch::column, options, column -> options.forColumn(column.name()));
    }

    /** Reads the object just opened, and gives every field its value number {@code row}. */
    void read(JsonTokens input, int row) throws Refusal {

      byKey.startObject();
      int filled = 0;
      while (input.next() == JsonToken.KEY) {
        JsonValueReader field = byKey.get(input);

        if (field == null) {
          skipValue(input);
        } else if (field.vector.size() > row) {
          throw input.repeatedKey();
        } else {
          field.read(input.next(), input);
          filled++;
        }
      }
      for (int i = 0; filled < vectors.length; i++) {
        if (vectors[i].size() == row) {
          vectors[i].appendNull();
          filled++;
        }
      }
    }

    private void skipValue(JsonTokens input) throws Refusal {
      if (refusesOtherKeys) {
        throw new Refusal("no column has this key.");
      }
      input.next();
      input.skipChildren();
    }
  }
}
