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
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.InputErrors;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.LineBatchReader;
import dev.writepath.format.lines.LineEnd;
import dev.writepath.format.lines.LineReader;
import dev.writepath.format.lines.MalformedRow;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Makes a row of each line or element. A parser for each keeps a fault within its row. */
final class JsonRowReader implements LineBatchReader.RowReader {
  private static final int MAX_PATH_LENGTH = 200;
  private static final int BYTES_PER_FACTORY = 128 << 10;

  /** Where Jackson's messages turn from the input to its own API. */
  private static final Pattern JACKSON_ADVICE =
      Pattern.compile(
          "(?s)(:? enable | \\(not recognized as one| \\(consider enabling| \\((for|start marker) ).*",
          Pattern.CASE_INSENSITIVE);

  /** What is made of a row's object. */
  interface Pass {
    /** Reads the object just opened, up to its end. */
    void read(JsonInput input) throws IOException;
  }

  /**
   * Why a range of bytes is no row.
   *
   * @param index where in the bytes the fault is
   */
  record Fault(int index, String column, String problem) {}

  private final ColumnBatch batch;
  private final JsonInputOptions options;
  private final boolean isByLine;
  private final List<Pass> passes;
  private JsonFactory parsers;
  private long bytesParsed;
  private @Nullable Path path;

  /**
   * @param batch counts the rows
   * @param passes each is given a row only if those before it took all of it
   */
  JsonRowReader(ColumnBatch batch, JsonInputOptions options, List<Pass> passes) {
    this.batch = batch;
    this.options = options;
    this.passes = passes;
    isByLine = !options.given().get(JsonLayout.MULTI_LINE);
    parsers = options.parsers();
  }

  /** Opens a split, whose rows come in the batch. */
  BatchReader open(FileSplit split, FormatContext context) throws IOException {
    path = split.path();
    return InputFile.read(
        split,
        context.conf(),
        file ->
            isByLine
                ? new LineBatchReader(file, LineEnd.of(context.options()), context, batch, this)
                : new ElementBatchReader(file, options, context.badRows(), batch, this));
  }

  @Override
  public @Nullable MalformedRow append(LineReader line) throws IOException {
    // Jackson lets overlong forms pass, and does not look closely at what it skips.
    int invalid = line.firstInvalidByte();
    if (invalid < line.end()) {
      return line.notUtf8(invalid, columnAt(line.bytes(), line.start(), invalid));
    }
    Fault fault = append(line.bytes(), line.start(), line.end());
    return fault == null ? null : line.malformed(fault.index(), fault.column(), fault.problem());
  }

  /**
   * Appends the row in a range of UTF-8, unless it is blank. After a fault the batch is as it was.
   */
  @Nullable Fault append(byte[] bytes, int start, int end) throws IOException {
    for (Pass pass : passes) {
      try (JsonParser parser = parse(bytes, start, end)) {
        JsonInput input = new JsonInput(parser, bytes, start);
        try {
          if (parser.nextToken() == null) {
            return null;
          }
          readRow(input, pass);
        } catch (JsonInput.Refusal | JsonProcessingException e) {
          batch.setSize(batch.size());
          return new Fault(
              Math.min(input.position(), end),
              column(parser),
              problem(e, Excerpt.of(bytes, start, end)));
        } catch (WriteException pastALimit) {
          throw path == null ? pastALimit : InputErrors.naming(path, pastALimit);
        }
      }
    }
    batch.setSize(batch.size() + 1);
    return null;
  }

  private JsonParser parse(byte[] bytes, int start, int end) throws IOException {
    // A factory remembers the keys it has seen, which in maps may be ever new and of any length.
    if (bytesParsed > BYTES_PER_FACTORY) {
      parsers = parsers.copy();
      bytesParsed = 0;
    }
    bytesParsed += end - start;
    return parsers.createParser(bytes, start, end - start);
  }

  private void readRow(JsonInput input, Pass pass) throws IOException {
    JsonParser parser = input.parser();
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw new JsonInput.Refusal(
          "the %s starts with %s, not with an object.%s"
              .formatted(unit(), Excerpt.of(parser.getText()), rule()));
    }
    pass.read(input);
    if (hasMore(parser)) {
      throw new JsonInput.Refusal("text follows the end of the object." + rule());
    }
  }

  private String unit() {
    return isByLine ? "line" : "row";
  }

  private String rule() {
    return isByLine
        ? " Each line must hold one whole object, unless --input-option multiLine=true is given."
        : " Each row must be one object.";
  }

  private static boolean hasMore(JsonParser parser) throws IOException {
    try {
      return parser.nextToken() != null;
    } catch (JsonProcessingException notEvenJson) {
      return true;
    }
  }

  private String problem(IOException failure, String text) {
    if (!(failure instanceof JsonProcessingException syntax)) {
      return String.valueOf(failure.getMessage());
    }
    if (syntax instanceof StreamConstraintsException) {
      return "the row is nested more than %d deep. Raise --input-option %s if that is meant."
          .formatted(
              parsers.streamReadConstraints().getMaxNestingDepth(),
              JsonInputOptions.MAX_NESTING_DEPTH.key());
    }
    if (syntax instanceof JsonEOFException
        || syntax.getOriginalMessage().startsWith("Unexpected end-of-input")) {
      return "the %s %s ends inside its object.%s".formatted(unit(), text, rule());
    }
    return "%s is not valid JSON. %s. Correct it, or allow its syntax with an --input-option such as allowComments=true."
        .formatted(text, JACKSON_ADVICE.matcher(syntax.getOriginalMessage()).replaceFirst(""));
  }

  /** The column that a row has reached at {@code index}, as far as it is JSON. */
  String columnAt(byte[] bytes, int start, int index) throws IOException {
    try (JsonParser parser = parse(bytes, start, index)) {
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
