package dev.writepath.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.FixedVector;
import dev.writepath.data.IntervalType;
import dev.writepath.data.ListVector;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import dev.writepath.format.print.RowPrinter;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValueLoss;
import dev.writepath.format.value.ValuePrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Prints each row as a JSON object. */
final class JacksonGenerator implements RowPrinter {
  /** Writes a value that is not null. */
  @FunctionalInterface
  private interface ValueWriter {
    void write(ColumnVector vector, int row) throws IOException;
  }

  private record Member(int index, SerializableString name, ValueWriter writer) {}

  /** Spark's generator writes characters, and so never escapes the halves of an emoji by itself. */
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder().enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8).build();

  private static final JsonFactory ASCII_FACTORY =
      new JsonFactoryBuilder()
          .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .build();

  /** Longer than the text of any number. */
  private static final int NUMBER_LENGTH = 64;

  private final JsonWriteOptions options;
  private final JsonGenerator json;
  private final SerializableString lineSeparator;
  private final Member[] columns;
  private final TextBuffer text = new TextBuffer();
  private final char[] digits = new char[NUMBER_LENGTH];

  JacksonGenerator(StructType schema, JsonWriteOptions options, TextBuffer out) throws IOException {
    this.options = options;
    json = (options.asciiOnly() ? ASCII_FACTORY : FACTORY).createGenerator(out);
    json.setRootValueSeparator(null);
    if (options.pretty()) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(PrettyPrinter.DEFAULT_SEPARATORS.withRootSeparator("")));
    }
    lineSeparator = new SerializedString(options.lineSeparator());
    columns = members(schema);
  }

  @Override
  public void print(ColumnBatch batch, int row) throws IOException {
    json.writeStartObject();
    for (Member column : columns) {
      try {
        writeMember(column, batch.column(column.index()), row);
      } catch (ValueLoss loss) {
        throw loss.in(batch.schema().field(column.index()));
      }
    }
    json.writeEndObject();
    json.writeRaw(lineSeparator);
    json.flush();
  }

  /** Whether Spark writes a map's key of this type as a count. */
  static boolean isTime(DataType type) {
    return type == ScalarType.DATE
        || type == ScalarType.TIMESTAMP
        || type == ScalarType.TIMESTAMP_NTZ
        || type instanceof IntervalType;
  }

  private Member[] members(StructType type) throws IOException {
    Member[] members = new Member[type.size()];
    for (int i = 0; i < members.length; i++) {
      Field field = type.field(i);
      members[i] = new Member(i, new SerializedString(field.name()), writer(field.type()));
    }
    if (options.sortKeys()) {
      Arrays.sort(members, Comparator.comparing(member -> member.name().getValue()));
    }
    return members;
  }

  private void writeMember(Member member, ColumnVector vector, int row) throws IOException {
    if (options.ignoreNullFields() && vector.isNull(row)) {
      return;
    }
    if (options.asciiOnly()) {
      json.writeFieldName(member.name().getValue());
    } else {
      json.writeFieldName(member.name());
    }
    writeNullable(member.writer(), vector, row);
  }

  private void writeNullable(ValueWriter writer, ColumnVector vector, int row) throws IOException {
    if (vector.isNull(row)) {
      json.writeNull();
    } else {
      writer.write(vector, row);
    }
  }

  private ValueWriter writer(DataType type) throws IOException {
    return switch (type.kind()) {
      case BOOLEAN -> (vector, row) -> json.writeBoolean(((FixedVector) vector).getBoolean(row));
      case BYTE, SHORT, INT, LONG ->
          (vector, row) -> json.writeNumber(((FixedVector) vector).getLong(row));
      case FLOAT, DOUBLE, DECIMAL -> numberWriter(options.formats().printer(type));
      case STRING, BINARY, DATE, TIMESTAMP, TIMESTAMP_NTZ, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          stringWriter(options.formats().printer(type));
      case ARRAY -> arrayWriter(writer(((ArrayType) type).element()));
      case MAP -> mapWriter(keyWriter(((MapType) type).key()), writer(((MapType) type).value()));
      case STRUCT -> structWriter(members((StructType) type));
    };
  }

  private ValueWriter numberWriter(ValuePrinter printer) {
    return (vector, row) -> {
      text.truncate(0);
      printer.print(vector, row, text);
      // JSON has no number for NaN and the infinities, which alone do not end in a digit.
      if (text.bytes()[text.size() - 1] > '9') {
        json.writeUTF8String(text.bytes(), 0, text.size());
        return;
      }
      for (int i = 0; i < text.size(); i++) {
        digits[i] = (char) text.bytes()[i];
      }
      json.writeNumber(digits, 0, text.size());
    };
  }

  private ValueWriter stringWriter(ValuePrinter printer) {
    return (vector, row) -> {
      text.truncate(0);
      printer.print(vector, row, text);
      // Jackson escapes characters beyond ASCII only when it is given them decoded.
      if (options.asciiOnly()) {
        json.writeString(text.toString());
      } else {
        json.writeUTF8String(text.bytes(), 0, text.size());
      }
    };
  }

  private ValueWriter arrayWriter(ValueWriter element) {
    return (vector, row) -> {
      ListVector arrays = (ListVector) vector;
      json.writeStartArray();
      for (int i = arrays.start(row); i < arrays.end(row); i++) {
        writeNullable(element, arrays.elements(), i);
      }
      json.writeEndArray();
    };
  }

  private ValueWriter structWriter(Member[] members) {
    return (vector, row) -> {
      json.writeStartObject();
      for (Member member : members) {
        writeMember(member, ((StructVector) vector).field(member.index()), row);
      }
      json.writeEndObject();
    };
  }

  private ValueWriter mapWriter(ValueWriter keyToText, ValueWriter value) {
    record Entry(String key, int index) {}
    List<Entry> entries = new ArrayList<>();
    return (vector, row) -> {
      ListVector maps = (ListVector) vector;
      StructVector pairs = (StructVector) maps.elements();
      entries.clear();
      for (int i = maps.start(row); i < maps.end(row); i++) {
        text.truncate(0);
        keyToText.write(pairs.field(0), i);
        entries.add(new Entry(text.toString(), i));
      }
      if (options.sortKeys()) {
        entries.sort(Comparator.comparing(Entry::key));
      }
      json.writeStartObject();
      for (Entry entry : entries) {
        json.writeFieldName(entry.key());
        writeNullable(value, pairs.field(1), entry.index());
      }
      json.writeEndObject();
    };
  }

  /** What puts the name that a key gets into {@link #text}. */
  private ValueWriter keyWriter(DataType type) throws IOException {
    if (type.isNested()) {
      JacksonGenerator keys = new JacksonGenerator(StructType.of(), options.forNestedKey(), text);
      ValueWriter writer = keys.writer(type);
      return (vector, row) -> {
        writer.write(vector, row);
        keys.json.flush();
      };
    }
    ValuePrinter printer =
        options
            .formats()
            .printer(isTime(type) && options.countsTimeKeys() ? ScalarType.LONG : type);
    return (vector, row) -> printer.print(vector, row, text);
  }
}
