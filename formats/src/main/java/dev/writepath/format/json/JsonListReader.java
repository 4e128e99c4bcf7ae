package dev.writepath.format.json;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ListVector;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructVector;
import dev.writepath.data.Values;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.value.parse.ValueParser;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Arrays and maps. */
abstract class JsonListReader extends JsonValueReader {
  /**
   * How many times the limit on its text a row may take in memory. An array of digits takes 4.5.
   */
  private static final int MAX_GROWTH = 5;

  private static final int ELEMENTS_PER_CHECK = 256;

  final ListVector list;
  private final long maxBytes;

  private JsonListReader(ListVector list, JsonInputOptions options) {
    super(list);
    this.list = list;
    maxBytes = (long) MAX_GROWTH * options.maxRecordSize() + ColumnBatch.TARGET_BYTES;
  }

  /**
   * The two bytes of an empty object fill every field of a struct, so a short line can grow large.
   */
  final void checkMemory() throws Refusal {
    ColumnVector elements = list.elements();
    if (elements.size() % ELEMENTS_PER_CHECK == 0 && elements.bytesUsed() > maxBytes) {
      throw new Refusal(
          "the elements take more than %d bytes of memory. Declare fewer fields, or raise --input-option %s."
              .formatted(maxBytes, InputOptions.MAX_RECORD_SIZE.key()));
    }
  }

  static final class OfArray extends JsonListReader {
    private final JsonValueReader elements;

    OfArray(ListVector list, JsonInputOptions options) {
      super(list, options);
      elements = JsonValueReader.of(list.elements(), options);
    }

    @Override
    boolean append(JsonToken token, JsonTokens input) throws Refusal {
      if (token != JsonToken.START_ARRAY) {
        return false;
      }

      for (JsonToken next = input.next(); next != JsonToken.END_ARRAY; next = input.next()) {
        elements.read(next, input);
        checkMemory();
      }
      list.endRow();
      return true;
    }

    @Override
    String expected() {
      return "an array";
    }
  }

  static final class OfMap extends JsonListReader {
    private final StructVector entries;
    private final JsonScalarReader keys;
    private final JsonValueReader values;

    /** Reads a key that is a count of days, microseconds or months, where keys may be such. */
    private final @Nullable ValueParser counts;

    OfMap(ListVector list, JsonInputOptions options) {
      super(list, options);
      entries = (StructVector) list.elements();
      keys = new JsonScalarReader(entries.field(0), options.formats());
      values = JsonValueReader.of(entries.field(1), options);
      counts =
          options.given().get(JsonInputOptions.COUNTS_TIME_KEYS)
                  && JacksonGenerator.isTime(keys.vector.type())
              ? ValueParser.of(
                  keys.vector.type() == ScalarType.DATE ? ScalarType.INT : ScalarType.LONG,
                  options.formats())
              : null;
    }

    @Override
    boolean append(JsonToken token, JsonTokens input) throws Refusal {
      if (token != JsonToken.START_OBJECT) {
        return false;
      }

      Set<Object> seen = new HashSet<>();
      while (input.next() == JsonToken.KEY) {
        if (!seen.add(appendKey(input))) {
          throw input.repeatedKey();
        }
        values.read(input.next(), input);
        entries.endRow();
        checkMemory();
      }
      list.endRow();
      return true;
    }

    @Override
    String expected() {
      return "an object";
    }

    /** Returns the key's value, in which two spellings of one number or time are equal. */
    private Object appendKey(JsonTokens input) throws Refusal {
      DataType type = keys.vector.type();
      boolean isCount = counts != null && counts.append(input.string(), keys.vector);
      if (!isCount && !keys.appendText(input)) {
        throw input.misfit(type, keys.expectedText());
      }
      return type == ScalarType.STRING
          ? input.string()
          : Objects.requireNonNull(Values.get(keys.vector, entries.size()));
    }
  }
}
