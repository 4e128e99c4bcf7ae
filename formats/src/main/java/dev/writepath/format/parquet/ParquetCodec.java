package dev.writepath.format.parquet;

import dev.writepath.job.Condition;
import dev.writepath.job.TempFolder;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * A codec that is known to work here.
 *
 * @param conf holds its level, such as {@code parquet.compression.codec.zstd.level}
 */
record ParquetCodec(CompressionCodecName name, Configuration conf) {
  private static final int FIRST_BUFFER_BYTES = 256;

  /** The codec that Spark calls {@code shortName}, in any case. */
  static ParquetCodec named(String shortName, Configuration conf) {
    CompressionCodecName name =
        switch (shortName.toLowerCase(Locale.ROOT)) {
          case "none", "uncompressed" -> CompressionCodecName.UNCOMPRESSED;
          case "snappy" -> CompressionCodecName.SNAPPY;
          case "gzip" -> CompressionCodecName.GZIP;
          case "zstd" -> CompressionCodecName.ZSTD;
          case "lz4_raw" -> CompressionCodecName.LZ4_RAW;
          case "lz4" -> CompressionCodecName.LZ4;
          case "brotli" -> CompressionCodecName.BROTLI;
          case "lzo" -> CompressionCodecName.LZO;
          default ->
              throw Condition.CODEC_NOT_AVAILABLE.error(
                  "Parquet has no codec '%s'. Use none, uncompressed, snappy, gzip, zstd, "
                      + "lz4_raw, lz4, brotli or lzo.",
                  shortName);
        };
    ParquetCodec codec = new ParquetCodec(name, conf);
    // Snappy always ships with us and has no settings, so the driver need not load it.
    if (name != CompressionCodecName.SNAPPY) {
      codec.tryOut(shortName);
    }
    return codec;
  }

  /** A compressor for one thread, to be released after use. */
  BytesInputCompressor newCompressor(ByteBufferAllocator allocator) {
    return name == CompressionCodecName.SNAPPY
        ? new SnappyCompressor(allocator)
        : new CodecFactory(conf, FIRST_BUFFER_BYTES).getCompressor(name);
  }

  /** A missing library or a bad level shows only in use, and a task is too late to find out. */
  private void tryOut(String shortName) {
    try {
      BytesInputCompressor compressor = newCompressor(HeapByteBufferAllocator.getInstance());
      try {
        compressor.compress(BytesInput.fromInt(0));
      } finally {
        compressor.release();
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      TempFolder.throwIfToBlame(e);
      throw Condition.CODEC_NOT_AVAILABLE.error(
          e,
          "The Parquet codec '%s' does not work here: %s. Check its settings, add its library "
              + "with --jars, or use snappy, gzip, zstd or lz4_raw.",
          shortName,
          e);
    }
  }
}
