package dev.writepath.format.json;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.StructVector;

/** Appends the JSON values of one column, or of one part of it, to its vector. */
abstract class JsonValueReader {
  final ColumnVector vector;

  JsonValueReader(ColumnVector vector) {
    this.vector = vector;
  }

  static JsonValueReader of(ColumnVector vector, JsonInputOptions options) {
    return switch (vector.type().kind()) {
      case STRUCT -> new JsonStructReader((StructVector) vector, options);
      case ARRAY -> new JsonListReader.OfArray((ListVector) vector, options);
      case MAP -> new JsonListReader.OfMap((ListVector) vector, options);
      default -> new JsonScalarReader(vector, options.formats());
    };
  }

  /** Appends the value that starts with the current token, and leaves the cursor at its last. */
  final void read(JsonToken token, JsonTokens input) throws Refusal {
    if (token == JsonToken.NULL) {
      vector.appendNull();
    } else if (!append(token, input)) {
      throw input.misfit(vector.type(), expected());
    }
  }

  /** Like {@link #read}, for a value that is not null. False if it does not fit. */
  abstract boolean append(JsonToken token, JsonTokens input) throws Refusal;

  /** What fits, to complete "which takes ..." in an error. */
  abstract String expected();
}
