package dev.writepath.format.orc;

import dev.writepath.format.FormatContext;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.TempFolder;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;

/** The options, Spark settings and {@code orc.*} Hadoop keys that steer a write. */
final class OrcOptions {
  private static final String COMPRESSION = "compression";
  private static final Setting<String> CODEC =
      Setting.text("spark.sql.orc.compression.codec", "zstd");

  /** Above zero, this makes a writer compare its size with its limit whenever it is asked to. */
  private static final double CHECK_AT_ANY_SIZE = 1e-12;

  private OrcOptions() {}

  static Set<String> names() {
    Set<String> names = new TreeSet<>(Set.of(COMPRESSION));
    for (OrcConf key : OrcConf.values()) {
      names.add(key.getAttribute());
    }
    return names;
  }

  /**
   * What orc-core needs to know about every file of a job.
   *
   * @throws WriteException if it would fail on these options in a task
   */
  static OrcFile.WriterOptions of(TypeDescription schema, FormatContext context) {
    refuseEncryption(context.conf());
    CompressionKind codec = codec(context);
    Configuration conf = new Configuration(context.conf());
    OrcConf.COMPRESS.setString(conf, codec.name());
    OrcConf.STRIPE_SIZE_CHECKRATIO.setDouble(conf, CHECK_AT_ANY_SIZE);
    Map<String, String> given = context.conf().getValByRegex("^(hive\\.exec\\.)?orc\\.");
    try {
      OrcFile.WriterOptions options = OrcFile.writerOptions(conf).setSchema(schema);
      // The defaults are known to work, so the driver need not load a writer for them.
      if (!given.isEmpty() || codec == CompressionKind.BROTLI) {
        tryOut(options.clone());
      }
      return options;
    } catch (IOException | RuntimeException e) {
      throw Condition.INVALID_OPTION_VALUE.error(
          e,
          "ORC cannot write with %s: %s. Correct the value, or leave it out.",
          given,
          Failures.describe(e));
    } catch (LinkageError e) {
      TempFolder.throwIfToBlame(e);
      throw Condition.CODEC_NOT_AVAILABLE.error(
          e,
          "The ORC codec %s does not work on this machine: %s. Use zstd or zlib.",
          codec,
          Failures.describe(e));
    }
  }

  private static CompressionKind codec(FormatContext context) {
    Options options = context.options();
    String name =
        options
            .find(COMPRESSION)
            .or(() -> options.find(OrcConf.COMPRESS.getAttribute()))
            .orElse(context.settings().get(CODEC));
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "none", "uncompressed" -> CompressionKind.NONE;
      case "snappy" -> CompressionKind.SNAPPY;
      case "zlib" -> CompressionKind.ZLIB;
      case "zstd" -> CompressionKind.ZSTD;
      case "lz4" -> CompressionKind.LZ4;
      case "lzo" -> CompressionKind.LZO;
      case "brotli" -> CompressionKind.BROTLI;
      default ->
          throw Condition.CODEC_NOT_AVAILABLE.error(
              "ORC has no codec '%s'. Use none, uncompressed, snappy, zlib, zstd, lz4, lzo or brotli.",
              name);
    };
  }

  /** Ignoring these keys would leave in the clear what the user meant to protect. */
  private static void refuseEncryption(Configuration conf) {
    for (OrcConf key : List.of(OrcConf.ENCRYPTION, OrcConf.DATA_MASK)) {
      if (!conf.getTrimmed(key.getAttribute(), "").isEmpty()) {
        throw Condition.UNSUPPORTED_FEATURE.error(
            "ORC column encryption is not supported. Leave out %s to write plain files.",
            key.getAttribute());
      }
    }
  }

  /** orc-core checks most of its options only when it writes a file. */
  private static void tryOut(OrcFile.WriterOptions options) throws IOException {
    FSDataOutputStream nowhere = new FSDataOutputStream(OutputStream.nullOutputStream(), null);
    OrcOutputWriter.writerOn(nowhere, new Path("trial"), options).close();
  }
}
