package dev.writepath.format.json;

import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.lines.TextFile;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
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
    Optional<JsonLayout> shown = ofStart(text.sample(), 0, options);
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
  private static Optional<JsonLayout> ofStart(byte[] text, int from, JsonInputOptions options) {
    JsonTokenizer tokenizer = new JsonTokenizer(options);
    JsonTokens tokens = tokenizer.tokens();
    OptionalInt following;
    try {
      following = OptionalInt.of(tokenizer.skipSpace(tokenizer.tokenize(text, from, text.length)));
    } catch (JsonTokenizer.SyntaxError e) {
      following = OptionalInt.empty();
    }
    if (tokens.size() == 0) {
      return Optional.empty();
    }
    if (tokens.moveTo(0) != JsonToken.START_OBJECT) {
      return Optional.of(tokens.token() == JsonToken.START_ARRAY ? ARRAY : LINES);
    }
    int opening = tokens.start();
    // A lone brace is never a row of JSON Lines, even if what follows it is damaged.
    tokens.moveTo(following.isPresent() ? tokens.size() - 1 : Math.min(1, tokens.size() - 1));
    if (hasLineEnd(text, opening, tokens.start())) {
      return Optional.of(SEQUENCE);
    }
    if (following.isEmpty()) {
      return Optional.empty();
    }
    int next = following.getAsInt();
    boolean isJoined = next < text.length && text[next] == '{' && !hasLineEnd(text, opening, next);
    return Optional.of(isJoined ? SEQUENCE : LINES);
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
    return ofStart(head, start, options);
  }

  private static boolean hasLineEnd(byte[] text, int from, int to) {
    return IntStream.range(from, to).anyMatch(at -> text[at] == '\n' || text[at] == '\r');
  }
}
