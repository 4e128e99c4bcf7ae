package dev.writepath.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Objects whose keys name fields. A missing key is null, and an unknown one is skipped. */
final class JsonStructReader extends JsonValueReader {
  private final Fields fields;

  JsonStructReader(StructVector vector, JsonInputOptions options) {
    super(vector);
    fields = new Fields((StructType) vector.type(), vector::field, field -> options);
  }

  @Override
  boolean append(JsonToken token, JsonInput input) throws IOException {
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
    private final Map<String, JsonValueReader> byKey = new HashMap<>();
    private final ColumnVector[] vectors;

    private Fields(
        StructType type,
        IntFunction<ColumnVector> vectorAt,
        Function<Field, JsonInputOptions> optionsOf) {
      vectors = IntStream.range(0, type.size()).mapToObj(vectorAt).toArray(ColumnVector[]::new);
      for (int i = 0; i < vectors.length; i++) {
        Field field = type.field(i);
        JsonInputOptions options = optionsOf.apply(field);
        byKey.put(
            KeyNames.keyOf(field.name(), options.given()), JsonValueReader.of(vectors[i], options));
      }
    }

    static Fields ofRow(ColumnBatch batch, JsonInputOptions options) {
      return new Fields(batch.schema(), batch::column, column -> options.forColumn(column.name()));
    }

    /** Reads the object just opened, and gives every field its value number {@code row}. */
    void read(JsonInput input, int row) throws IOException {
      JsonParser parser = input.parser();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        JsonValueReader field = byKey.get(key);
        if (field == null) {
          parser.nextToken();
          parser.skipChildren();
        } else if (field.vector.size() > row) {
          throw input.repeatedKey();
        } else {
          field.read(parser.nextToken(), input);
        }
      }
      for (ColumnVector field : vectors) {
        if (field.size() == row) {
          field.appendNull();
        }
      }
    }
  }
}
