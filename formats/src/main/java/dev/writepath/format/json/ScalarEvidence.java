package dev.writepath.format.json;

import dev.writepath.data.DataType;
import dev.writepath.data.IntervalType;
import dev.writepath.data.ScalarType;
import dev.writepath.format.infer.NumberEvidence;
import dev.writepath.format.infer.TimeEvidence;
import dev.writepath.format.infer.TypeEvidence;
import dev.writepath.format.value.parse.ValueFormats;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** What the values that are not nested show about their type. JSON marks which kind each is. */
final class ScalarEvidence {
  private final NumberEvidence numbers;
  private final TimeEvidence times;
  private boolean hasBooleans;

  ScalarEvidence(ValueFormats formats) {
    numbers = new NumberEvidence(formats);
    times = new TimeEvidence(formats);
  }

  void add(JsonToken token, JsonTokens input) {
    if (token == JsonToken.BOOLEAN) {
      hasBooleans = true;
      return;
    }
    TypeEvidence evidence = token == JsonToken.STRING ? times : numbers;
    // After one string that is not a date or time, the column is text and the rest are not decoded.
    if (!evidence.isRuledOut()) {
      byte[] text = input.text();
      evidence.add(text, input.textStart(), input.textEnd());
    }
  }

  DataType type() {
    boolean hasNumbers = numbers.save() != 0;
    boolean hasStrings = times.save() != 0;
    if (hasBooleans) {
      return hasNumbers || hasStrings ? ScalarType.STRING : ScalarType.BOOLEAN;
    }
    if (hasNumbers && hasStrings) {
      return ScalarType.STRING;
    }
    DataType type = (hasNumbers ? numbers : times).type().orElse(ScalarType.STRING);
    // Spark infers no narrower integer from JSON.
    return type == ScalarType.INT ? ScalarType.LONG : type;
  }

  /** Like {@link #type()}, but {@code preferred} wherever that keeps every value. */
  DataType type(DataType preferred) {
    boolean hasNumbers = numbers.save() != 0;
    boolean hasStrings = times.save() != 0;
    if (hasBooleans) {
      return type();
    }
    // JSON has these as strings, and their readers take no string that they would change.
    if (!hasNumbers && (preferred == ScalarType.BINARY || preferred instanceof IntervalType)) {
      return preferred;
    }
    // Among numbers a string may be NaN, and the reader refuses any other.
    if (hasNumbers
        && hasStrings
        && preferred != ScalarType.FLOAT
        && preferred != ScalarType.DOUBLE) {
      return type();
    }
    return (hasNumbers ? numbers : times)
        .type(preferred)
        .filter(type -> type.kind() == preferred.kind())
        .orElseGet(this::type);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeBoolean(hasBooleans);
    out.writeLong(numbers.save());
    out.writeLong(times.save());
  }

  void mergeFrom(DataInput in) throws IOException {
    hasBooleans |= in.readBoolean();
    numbers.merge(in.readLong());
    times.merge(in.readLong());
  }
}
