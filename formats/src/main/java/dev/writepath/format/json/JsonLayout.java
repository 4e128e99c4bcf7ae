package dev.writepath.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.lines.TextFile;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** How a file arranges its objects, which its first one shows. */
enum JsonLayout {
  LINES("one object per line"),
  ARRAY("an array of objects"),
  SEQUENCE("objects across lines");

  /** Whether rows end where their brackets do, and not at line ends. */
  static final Setting<Boolean> MULTI_LINE = Setting.flag("multiLine", false);

  private final String phrase;

  JsonLayout(String phrase) {
    this.phrase = phrase;
  }

  static boolean isGiven(Options options) {
    return options.find(MULTI_LINE.key()).isPresent()
        || options.find(InputOptions.LINE_SEP.key()).isPresent();
  }

  /** A wrong answer changes no row: reading fails where the file departs from its layout. */
  static JsonLayout detect(TextFile text, JsonInputOptions options, Configuration conf)
      throws IOException {
    Optional<JsonLayout> shown = ofStart(new ByteArrayInputStream(text.sample()), options);
    if (shown.isEmpty() && !text.isSampleWhole()) {
      // The first object may be longer than the sample.
      try (InputFile file = new InputFile(text.split(), conf)) {
        shown = ofLongestRow(file, options);
      }
    }
    return shown.orElse(LINES);
  }

  String phrase() {
    return phrase;
  }

  Options addTo(Options options) {
    return options.with(MULTI_LINE.key(), Boolean.toString(this != LINES));
  }

  /** Empty if the text ends, or stops being JSON, before it shows. */
  private static Optional<JsonLayout> ofStart(InputStream text, JsonInputOptions options)
      throws IOException {
    try (JsonParser parser = options.parsers().copy().createParser(text)) {
      JsonToken first = parser.nextToken();
      if (first != JsonToken.START_OBJECT) {
        return Optional.ofNullable(first)
            .map(token -> token == JsonToken.START_ARRAY ? ARRAY : LINES);
      }
      int line = lineOf(parser);
      // A lone brace is never a row of JSON Lines, even if what follows it is damaged.
      boolean opensAlone = parser.nextToken() != null && lineOf(parser) > line;
      while (!opensAlone && !parser.getParsingContext().inRoot()) {
        parser.nextToken();
      }
      return Optional.of(lineOf(parser) > line || hasAnotherOn(line, parser) ? SEQUENCE : LINES);
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** Looks at as much as one row may take. */
  private static Optional<JsonLayout> ofLongestRow(InputFile file, JsonInputOptions options)
      throws IOException {
    byte[] head =
        file.from(0)
            .readNBytes(options.maxRecordSize() + ElementScanner.BYTE_ORDER_MARK.length + 1);
    int mark = ElementScanner.BYTE_ORDER_MARK.length;
    int start =
        Arrays.equals(ElementScanner.BYTE_ORDER_MARK, 0, mark, head, 0, Math.min(mark, head.length))
            ? mark
            : 0;
    return ofStart(new ByteArrayInputStream(head, start, head.length - start), options);
  }

  private static boolean hasAnotherOn(int line, JsonParser parser) throws IOException {
    try {
      return parser.nextToken() == JsonToken.START_OBJECT && lineOf(parser) == line;
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private static int lineOf(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }
}
