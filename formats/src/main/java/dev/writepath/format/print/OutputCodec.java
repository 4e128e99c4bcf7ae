package dev.writepath.format.print;

import dev.writepath.job.Condition;
import dev.writepath.job.TempFolder;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.DeflateCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyError;

/** The Hadoop codec that compresses a job's text files, or none. It is known to work here. */
public final class OutputCodec {
  /** The option that names a codec. */
  public static final String OPTION = "compression";

  private static final OutputCodec NONE = new OutputCodec(null, "");

  private final @Nullable CompressionCodec codec;
  private final String extension;

  private OutputCodec(@Nullable CompressionCodec codec, String extension) {
    this.codec = codec;
    this.extension = extension;
  }

  /**
   * The codec of that short name or class, or else the one that Hadoop's output keys ask for.
   *
   * @throws WriteException if there is no such codec, or it does not work here
   */
  public static OutputCodec of(Optional<String> name, Configuration conf) {
    String byHadoop =
        conf.getBoolean(FileOutputFormat.COMPRESS, false)
            ? conf.getTrimmed(FileOutputFormat.COMPRESS_CODEC, "gzip")
            : "none";
    return named(name.orElse(byHadoop), conf);
  }

  /** This codec. Without one, Spark still compresses a file whose name ends as a codec's do. */
  public OutputCodec orImpliedBy(String fileExtension, Configuration conf) {
    if (codec != null) {
      return this;
    }
    CompressionCodec implied =
        new CompressionCodecFactory(conf).getCodec(new Path("/part." + fileExtension));
    return implied == null
        ? this
        : new OutputCodec(named(implied.getClass().getName(), conf).codec, "");
  }

  String extension() {
    return extension;
  }

  OutputStream compress(OutputStream file) throws IOException {
    return codec == null ? file : codec.createOutputStream(file);
  }

  private static OutputCodec named(String name, Configuration conf) {
    try {
      return switch (name.toLowerCase(Locale.ROOT)) {
        case "none", "uncompressed" -> NONE;
        case "bzip2" -> tryOut(BZip2Codec.class, conf);
        case "deflate" -> tryOut(DeflateCodec.class, conf);
        case "gzip" -> tryOut(GzipCodec.class, conf);
        case "lz4" -> tryOut(Lz4Codec.class, conf);
        case "snappy" -> tryOut(SnappyCodec.class, conf);
        default ->
            tryOut(Class.forName(name, true, Thread.currentThread().getContextClassLoader()), conf);
      };
    } catch (ClassNotFoundException e) {
      throw unavailable("Text files have no codec '%s'.".formatted(name), e);
    } catch (IOException | RuntimeException | LinkageError | SnappyError e) {
      TempFolder.throwIfToBlame(e);
      throw unavailable("The codec '%s' does not work here: %s.".formatted(name, e), e);
    }
  }

  /** A missing library shows only in use, and a task is too late to find out. */
  private static OutputCodec tryOut(Class<?> type, Configuration conf) throws IOException {
    CompressionCodec codec =
        ReflectionUtils.newInstance(type.asSubclass(CompressionCodec.class), conf);
    try (OutputStream trial = codec.createOutputStream(OutputStream.nullOutputStream())) {
      trial.write(0);
    }
    return new OutputCodec(codec, codec.getDefaultExtension());
  }

  private static WriteException unavailable(String reason, Throwable cause) {
    return new WriteException(
        Condition.CODEC_NOT_AVAILABLE,
        reason
            + " Use none, uncompressed, bzip2, deflate, gzip, lz4, snappy, or the class of a"
            + " Hadoop codec that --jars supplies.",
        cause);
  }
}
