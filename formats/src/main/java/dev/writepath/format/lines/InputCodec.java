package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which text input may be compressed.
 *
 * <p>Hadoop's codecs are not used to read: several take a file that is cut short for one that has
 * ended. So does the JDK's gzip stream, when the cut lies in the header of a later member.
 */
enum InputCodec {
  GZIP(".gz", ".gzip"),
  BZIP2(".bz2"),
  DEFLATE(".deflate"),
  SNAPPY(".snappy"),
  LZ4(".lz4"),
  ZSTD(".zst", ".zstd");

  static final Setting<Optional<InputCodec>> OPTION =
      new Setting<>("compression", "none", InputCodec::parse);

  private final String extension;
  private final String otherExtension;

  InputCodec(String extension) {
    this(extension, extension);
  }

  InputCodec(String extension, String otherExtension) {
    this.extension = extension;
    this.otherExtension = otherExtension;
  }

  /** The codec that the options name, or else the one that the file's name ends in. */
  static Optional<InputCodec> of(Path file, Options options) {
    return options.find(OPTION.key()).isPresent() ? options.get(OPTION) : byName(file);
  }

  /** Like {@link #of}, but a file's first bytes count for more than its name. */
  static Optional<InputCodec> detect(Path file, byte[] head, Options options) {
    if (options.find(OPTION.key()).isPresent()) {
      return options.get(OPTION);
    }
    String start = new String(head, 0, Math.min(head.length, 16), ISO_8859_1);
    return Arrays.stream(values())
        .filter(codec -> codec.magic().map(magic -> magic.matcher(start).lookingAt()).orElse(false))
        .findFirst()
        .or(() -> byName(file).filter(codec -> !codec.isPlainText(start, head)));
  }

  /** Options from which {@link #of} gives {@code codec}, whatever the file's name. */
  static Options addTo(Options options, @Nullable InputCodec codec) {
    return options.with(OPTION.key(), codec == null ? "none" : codec.label());
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** How the codec's files start, a character for a byte. Hadoop's blocks have no mark. */
  private Optional<Pattern> magic() {
    return switch (this) {
      case GZIP -> Optional.of(Magic.GZIP);
      case BZIP2 -> Optional.of(Magic.BZIP2);
      case DEFLATE -> Optional.of(Magic.ZLIB);
      case ZSTD -> Optional.of(Magic.ZSTD);
      case SNAPPY, LZ4 -> Optional.empty();
    };
  }

  /** Browsers decompress a download and keep its name. A file cut within its mark is not that. */
  private boolean isPlainText(String start, byte[] head) {
    Optional<Matcher> mark = magic().map(magic -> magic.matcher(start));
    return this != DEFLATE
        && mark.isPresent()
        && !mark.get().lookingAt()
        && !mark.get().hitEnd()
        && !BinaryFiles.looksBinary(head);
  }

  private static Optional<InputCodec> parse(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT);
    Optional<InputCodec> codec =
        Arrays.stream(values()).filter(known -> known.label().equals(name)).findFirst();
    if (codec.isEmpty() && !name.equals("none") && !name.equals("uncompressed")) {
      throw new IllegalArgumentException("one of none, gzip, bzip2, deflate, snappy, lz4, zstd");
    }
    return codec;
  }

  private static Optional<InputCodec> byName(Path file) {
    String name = file.getName().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(codec -> name.endsWith(codec.extension) || name.endsWith(codec.otherExtension))
        .findFirst();
  }

  /** Reads all of {@code stored}, which may be several compressed files joined together. */
  InputStream decompress(InputStream stored) throws IOException {
    return switch (this) {
      case GZIP -> new GzipCompressorInputStream(stored, true);
      case BZIP2 -> new BZip2CompressorInputStream(stored, true);
      case DEFLATE -> new ZlibInput(stored);
      case SNAPPY -> new HadoopBlockInput.OfSnappy(stored);
      case LZ4 -> new HadoopBlockInput.OfLz4(stored);
      case ZSTD -> new ZstdInputStreamNoFinalizer(stored);
    };
  }

  private static final class Magic {
    static final Pattern GZIP = Pattern.compile("\\x1F\\x8B");
    static final Pattern BZIP2 = Pattern.compile("BZh[1-9](1AY&SY|\\x17rE8P)");
    static final Pattern ZLIB = Pattern.compile("x\\x9C");
    static final Pattern ZSTD = Pattern.compile("\\x28\\xB5\\x2F\\xFD|[P-_]\\*M\\x18");
  }
}
