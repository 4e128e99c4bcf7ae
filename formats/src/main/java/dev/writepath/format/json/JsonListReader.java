package dev.writepath.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ListVector;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructVector;
import dev.writepath.data.Values;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.value.parse.ValueParser;
import java.io.IOException;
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
  final void checkMemory() throws JsonInput.Refusal {
    ColumnVector elements = list.elements();
    if (elements.size() % ELEMENTS_PER_CHECK == 0 && elements.bytesUsed() > maxBytes) {
      throw new JsonInput.Refusal(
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
    boolean append(JsonToken token, JsonInput input) throws IOException {
      if (token != JsonToken.START_ARRAY) {
        return false;
      }
      JsonParser parser = input.parser();
      for (JsonToken next = parser.nextToken();
          next != JsonToken.END_ARRAY;
          next = parser.nextToken()) {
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
    boolean append(JsonToken token, JsonInput input) throws IOException {
      if (token != JsonToken.START_OBJECT) {
        return false;
      }
      JsonParser parser = input.parser();
      Set<Object> seen = new HashSet<>();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        if (!seen.add(appendKey(input))) {
          throw input.repeatedKey();
        }
        values.read(parser.nextToken(), input);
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
    private Object appendKey(JsonInput input) throws IOException {
      DataType type = keys.vector.type();
      boolean isCount = counts != null && counts.append(input.parser().currentName(), keys.vector);
      if (!isCount && !keys.appendText(input.parser())) {
        throw input.misfit(type, keys.expectedText());
      }
      return type == ScalarType.STRING
          ? input.parser().currentName()
          : Objects.requireNonNull(Values.get(keys.vector, entries.size()));
    }
  }
}
