package dev.writepath.format.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.Values;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValueLoss;
import dev.writepath.job.WriteException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Optional;

/** Refuses printed text that has a character which the file's encoding lacks. Not thread-safe. */
final class EncodingCheck {
  private static final String NO_COLUMN = "the header, or the text of an option";

  private final CharsetEncoder encoder;

  EncodingCheck(Charset charset) {
    encoder = charset.newEncoder();
  }

  /**
   * @throws WriteException if what a file starts with cannot be encoded
   */
  void checkStart(TextBuffer text) {
    Optional<String> lacking = firstLacking(text, 0);
    if (lacking.isPresent()) {
      throw loss(lacking.get()).in(NO_COLUMN);
    }
  }

  /**
   * @throws WriteException if the row, which is printed from {@code from} on, cannot be encoded
   */
  void checkRow(TextBuffer text, int from, ColumnBatch batch, int row) {
    Optional<String> lacking = firstLacking(text, from);
    if (lacking.isEmpty()) {
      return;
    }
    for (int i = 0; i < batch.schema().size(); i++) {
      if (String.valueOf(Values.get(batch.column(i), row)).contains(lacking.get())) {
        throw loss(lacking.get()).in(batch.schema().field(i));
      }
    }
    // In JSON each row has the names of its columns and of their fields.
    for (Field column : batch.schema().fields()) {
      if ((column.name() + column.type().sql()).contains(lacking.get())) {
        throw loss(lacking.get()).in(column);
      }
    }
    throw loss(lacking.get()).in(NO_COLUMN);
  }

  private Optional<String> firstLacking(TextBuffer text, int from) {
    int at = from;
    while (at < text.size() && text.bytes()[at] >= 0) {
      at++;
    }
    if (at == text.size()) {
      return Optional.empty();
    }
    String rest = new String(text.bytes(), at, text.size() - at, UTF_8);
    return encoder.canEncode(rest)
        ? Optional.empty()
        : rest.codePoints()
            .mapToObj(Character::toString)
            .filter(character -> !encoder.canEncode(character))
            .findFirst();
  }

  private ValueLoss loss(String character) {
    return new ValueLoss(
        "%s lacks the character '%s' (U+%04X). Give --option encoding=UTF-8."
            .formatted(encoder.charset(), character, character.codePointAt(0)));
  }
}
