package dev.writepath.format.lines;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.hadoop.fs.Path;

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

  private final String extension;
  private final String otherExtension;

  InputCodec(String extension) {
    this(extension, extension);
  }

  InputCodec(String extension, String otherExtension) {
    this.extension = extension;
    this.otherExtension = otherExtension;
  }

  /** The codec that a file's name ends in, if any. */
  static Optional<InputCodec> of(Path file) {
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
}
