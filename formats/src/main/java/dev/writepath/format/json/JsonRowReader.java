package dev.writepath.format.json;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.InputErrors;
import dev.writepath.format.json.JsonTokenizer.SyntaxError;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.LineBatchReader;
import dev.writepath.format.lines.LineEnd;
import dev.writepath.format.lines.LineReader;
import dev.writepath.format.lines.MalformedRow;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row of each line or element. Each is tokenized alone, which keeps a fault within its row.
 */
final class JsonRowReader implements LineBatchReader.RowReader {
  private static final int MAX_PATH_LENGTH = 200;

  /** What is made of a row's object. */
  interface Pass {
    /** Reads the object just opened, up to its end. */
    void read(JsonTokens input) throws Refusal;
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
  private final Pass[] passes;
  private final JsonTokenizer tokenizer;
  private @Nullable Path path;

  /**
   * @param batch counts the rows
   * @param passes each is given a row only if those before it took all of it
   */
  JsonRowReader(ColumnBatch batch, JsonInputOptions options, List<Pass> passes) {
    this.batch = batch;
    this.options = options;
    this.passes = passes.toArray(Pass[]::new);
    isByLine = !options.given().get(JsonLayout.MULTI_LINE);
    tokenizer = new JsonTokenizer(options);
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
  @Nullable Fault append(byte[] bytes, int start, int end) {
    JsonTokens tokens = tokenizer.tokens();
    try {
      if (!tokenizeRow(bytes, start, end)) {
        return null;
      }
      for (Pass pass : passes) {
        tokens.moveTo(0);
        pass.read(tokens);
      }
    } catch (SyntaxError e) {
      return new Fault(e.index, lastColumn(), problem(e, Excerpt.of(bytes, start, end)));
    } catch (Refusal e) {
      batch.setSize(batch.size());
      return new Fault(tokens.end(), column(), String.valueOf(e.getMessage()));
    } catch (WriteException pastALimit) {
      throw path == null ? pastALimit : InputErrors.naming(path, pastALimit);
    }
    batch.endRow();
    return null;
  }

  /** Returns false if the range is blank. */
  private boolean tokenizeRow(byte[] bytes, int start, int end) throws Refusal {
    int objectEnd;
    try {
      objectEnd = tokenizer.tokenize(bytes, start, end);
    } catch (SyntaxError e) {
      requireObject();
      throw e;
    }
    requireObject();
    if (objectEnd < end && hasMore(objectEnd, end)) {
      tokenizer.tokens().moveTo(tokenizer.tokens().size() - 1);
      throw new Refusal("text follows the end of the object." + rule());
    }
    tokenizer.tokens().requireWholeKeys();
    return tokenizer.tokens().size() > 0;
  }

  private void requireObject() throws Refusal {
    JsonTokens tokens = tokenizer.tokens();
    if (tokens.size() > 0 && tokens.moveTo(0) != JsonToken.START_OBJECT) {
      throw new Refusal(
          "the %s starts with %s, not with an object.%s"
              .formatted(unit(), Excerpt.of(tokens.string()), rule()));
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

  private boolean hasMore(int from, int end) {
    try {
      return tokenizer.skipSpace(from) < end;
    } catch (SyntaxError brokenComment) {
      return true;
    }
  }

  private String problem(SyntaxError error, String text) {
    return switch (error.kind) {
      case TOO_DEEP ->
          "the row is nested more than %d deep. Raise --input-option %s if that is meant."
              .formatted(options.maxNestingDepth(), JsonInputOptions.MAX_NESTING_DEPTH.key());
      case CUT_SHORT -> "the %s %s ends inside its object.%s".formatted(unit(), text, rule());
      case INVALID ->
          "%s is not valid JSON. %s. Correct it, or allow its syntax with an --input-option such as allowComments=true."
              .formatted(text, error.getMessage());
    };
  }

  /** The column that a row has reached at {@code index}, as far as it is JSON. */
  String columnAt(byte[] bytes, int start, int index) {
    try {
      tokenizer.tokenize(bytes, start, index);
      return "";
    } catch (SyntaxError endsThere) {
      return lastColumn();
    }
  }

  private String lastColumn() {
    JsonTokens tokens = tokenizer.tokens();
    if (tokens.size() == 0) {
      return "";
    }
    tokens.moveTo(tokens.size() - 1);
    return column();
  }

  /** That of the current token, such as {@code column items[2].price}. Empty outside any. */
  private String column() {
    String path = tokenizer.tokens().path();
    if (!path.startsWith(".")) {
      return "";
    }
    return "column "
        + (path.length() > MAX_PATH_LENGTH
            ? path.substring(1, MAX_PATH_LENGTH) + "..."
            : path.substring(1));
  }
}
