package dev.writepath.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.LineBatchReader;
import dev.writepath.format.lines.LineReader;
import dev.writepath.format.lines.MalformedRow;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a row of each line that is not blank. A parser per line keeps a fault within its line. */
final class JsonRowReader implements LineBatchReader.RowReader {
  private static final String ONE_PER_LINE = " Each line must hold one whole object.";
  private static final int MAX_PATH_LENGTH = 200;
  private static final int BYTES_PER_FACTORY = 128 << 10;

  /** Where Jackson's messages turn from the input to its own API. */
  private static final Pattern JACKSON_ADVICE =
      Pattern.compile(
          "(?s)(:? enable | \\(not recognized as one| \\(consider enabling| \\((for|start marker) ).*",
          Pattern.CASE_INSENSITIVE);

  private final ColumnBatch batch;
  private final JsonStructReader.Fields columns;
  private JsonFactory parsers;
  private long bytesParsed;

  JsonRowReader(ColumnBatch batch, JsonInputOptions options) {
    this.batch = batch;
    parsers = options.parsers();
    columns = new JsonStructReader.Fields(batch.schema(), batch::column, options);
  }

  @Override
  public @Nullable MalformedRow append(LineReader line) throws IOException {
    // Jackson lets overlong forms pass, and does not look closely at what it skips.
    int invalid = line.firstInvalidByte();
    if (invalid < line.end()) {
      return line.notUtf8(invalid, columnAt(line, invalid));
    }
    try (JsonParser parser = parse(line, line.end())) {
      JsonInput input = new JsonInput(parser, line.bytes(), line.start());
      try {
        readRow(input);
        return null;
      } catch (JsonInput.Refusal | JsonProcessingException e) {
        batch.setSize(batch.size());
        return line.malformed(
            Math.min(input.position(), line.end()), column(parser), problem(e, line));
      }
    }
  }

  private JsonParser parse(LineReader line, int end) throws IOException {
    // A factory remembers the keys it has seen, which in maps may be ever new and of any length.
    if (bytesParsed > BYTES_PER_FACTORY) {
      parsers = parsers.copy();
      bytesParsed = 0;
    }
    bytesParsed += end - line.start();
    return parsers.createParser(line.bytes(), line.start(), end - line.start());
  }

  private void readRow(JsonInput input) throws IOException {
    JsonParser parser = input.parser();
    JsonToken first = parser.nextToken();
    if (first == null) {
      return;
    }
    if (first != JsonToken.START_OBJECT) {
      throw new JsonInput.Refusal(
          "the line starts with %s, not with an object.%s"
              .formatted(Excerpt.of(parser.getText()), ONE_PER_LINE));
    }
    columns.read(input, batch.size());
    if (hasMore(parser)) {
      throw new JsonInput.Refusal("text follows the end of the object." + ONE_PER_LINE);
    }
    batch.setSize(batch.size() + 1);
  }

  private static boolean hasMore(JsonParser parser) throws IOException {
    try {
      return parser.nextToken() != null;
    } catch (JsonProcessingException notEvenJson) {
      return true;
    }
  }

  private String problem(IOException failure, LineReader line) {
    if (!(failure instanceof JsonProcessingException syntax)) {
      return String.valueOf(failure.getMessage());
    }
    if (syntax instanceof StreamConstraintsException) {
      return "the row is nested more than %d deep. Raise --input-option %s if that is meant."
          .formatted(
              parsers.streamReadConstraints().getMaxNestingDepth(),
              JsonInputOptions.MAX_NESTING_DEPTH.key());
    }
    String text = Excerpt.of(line.bytes(), line.start(), line.end());
    if (syntax instanceof JsonEOFException
        || syntax.getOriginalMessage().startsWith("Unexpected end-of-input")) {
      return "the line " + text + " ends inside its object." + ONE_PER_LINE;
    }
    return "%s is not valid JSON. %s. Correct the line, or allow its syntax with an --input-option such as allowComments=true."
        .formatted(text, JACKSON_ADVICE.matcher(syntax.getOriginalMessage()).replaceFirst(""));
  }

  /** The column that the line has reached at {@code index}, as far as it is JSON. */
  private String columnAt(LineReader line, int index) throws IOException {
    try (JsonParser parser = parse(line, index)) {
      try {
        parser.nextToken();
        parser.skipChildren();
        return "";
      } catch (JsonProcessingException endsThere) {
        return column(parser);
      }
    }
  }

  /** Such as {@code column items[2].price}, or empty outside any column. */
  private static String column(JsonParser parser) {
    Deque<String> steps = new ArrayDeque<>();
    for (JsonStreamContext level = parser.getParsingContext();
        !level.inRoot();
        level = level.getParent()) {
      if (level.hasCurrentName()) {
        steps.push("." + new Field(level.getCurrentName(), ScalarType.STRING).quotedName());
      } else if (level.inArray() && level.hasCurrentIndex()) {
        steps.push("[" + level.getCurrentIndex() + "]");
      }
    }
    String path = String.join("", steps);
    if (!path.startsWith(".")) {
      return "";
    }
    return "column "
        + (path.length() > MAX_PATH_LENGTH
            ? path.substring(1, MAX_PATH_LENGTH) + "..."
            : path.substring(1));
  }
}
