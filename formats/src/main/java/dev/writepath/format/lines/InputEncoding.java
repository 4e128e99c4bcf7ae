package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** How a file's bytes stand for characters. */
public record InputEncoding(Charset charset) {
  static final Setting<Charset> ENCODING = new Setting<>("encoding", "UTF-8", InputEncoding::parse);
  static final Setting<Charset> CHARSET = new Setting<>("charset", "UTF-8", InputEncoding::parse);

  /** What a split's options say. */
  public static InputEncoding of(Options options) {
    return new InputEncoding(given(options).orElse(UTF_8));
  }

  /**
   * The encoding that was given, or else that of the file's byte order mark, or else UTF-8.
   *
   * @throws WriteException if the two disagree, or leave the byte order open
   */
  static InputEncoding of(Path file, @Nullable ByteOrderMark mark, Options options) {
    Optional<Charset> given = given(options);
    if (mark == null) {
      if (given.equals(Optional.of(UTF_16))) {
        throw refusal(
            file,
            "it has no byte order mark. Give --input-option encoding=UTF-16LE or UTF-16BE.",
            UTF_16);
      }
      return new InputEncoding(given.orElse(UTF_8));
    }
    // An encoding that knows the mark either drops it or reads it as U+FEFF.
    if (given.isPresent() && !"\uFEFF".contains(new String(mark.getBytes(), given.get()))) {
      throw refusal(
          file,
          "it starts with the byte order mark of %s. Leave out --input-option encoding."
              .formatted(mark.getCharsetName()),
          given.get());
    }
    return new InputEncoding(Charset.forName(mark.getCharsetName()));
  }

  static Optional<Charset> given(Options options) {
    return Stream.of(ENCODING, CHARSET)
        .filter(option -> options.find(option.key()).isPresent())
        .findFirst()
        .map(options::get);
  }

  public boolean isUtf8() {
    return charset.equals(UTF_8);
  }

  /** What to say of text that this encoding cannot read: a predicate, and then the remedy. */
  public String complaint() {
    return ("is not valid %s. Correct it, or name the file's encoding with --input-option"
            + " encoding=NAME, such as windows-1252, windows-1250 or Shift_JIS.")
        .formatted(charset.name());
  }

  /** Options from which {@link #of} gives this. */
  Options addTo(Options options) {
    return options.with(ENCODING.key(), charset.name());
  }

  InputStream toUtf8(InputStream encoded) {
    return isUtf8() ? encoded : new TranscodedInput(encoded, charset);
  }

  private static WriteException refusal(Path file, String problem, Charset given) {
    return Condition.MALFORMED_RECORD_IN_PARSING.error(
        "Cannot read %s as %s: %s", file, given, problem);
  }

  private static Charset parse(String name) {
    try {
      return Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "a Java charset, such as UTF-8, UTF-16LE, windows-1252 or Shift_JIS", e);
    }
  }
}
