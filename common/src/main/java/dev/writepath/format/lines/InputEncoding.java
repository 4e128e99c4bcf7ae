package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a file's bytes stand for characters.
 *
 * @param isGuess whether all that speaks for it is that the first bytes are not UTF-8
 */
public record InputEncoding(Charset charset, boolean isGuess) {
  static final Setting<Charset> ENCODING = new Setting<>("encoding", "UTF-8", InputEncoding::parse);
  static final Setting<Charset> CHARSET = new Setting<>("charset", "UTF-8", InputEncoding::parse);
  private static final Setting<Boolean> IS_GUESS = Setting.flag("writepath.encodingIsGuess", false);

  /** What a split's options say. */
  public static InputEncoding of(Options options) {
    return new InputEncoding(given(options).orElse(UTF_8), options.get(IS_GUESS));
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
    return ("is not valid %s%s. Correct it, or name the file's encoding, such as with"
            + " --input-option encoding=windows-1252.")
        .formatted(charset.name(), isGuess ? ", which the file's beginning suggests" : "");
  }

  /** Options from which {@link #of} gives this. */
  public Options addTo(Options options) {
    return options
        .with(ENCODING.key(), charset.name())
        .with(IS_GUESS.key(), Boolean.toString(isGuess));
  }

  InputStream toUtf8(InputStream encoded) {
    return isUtf8() ? encoded : new TranscodedInput(encoded, this);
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
