package dev.writepath.format.parquet.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/** parquet-java's codecs, and Brotli, for which it wants a native Hadoop codec. */
@SuppressWarnings("deprecation") // CodecFactory's methods still return its deprecated classes.
final class Decompressors extends CodecFactory {
  Decompressors(Configuration conf) {
    super(conf, /* pageSize= */ 0);
  }

  @Override
  protected BytesDecompressor createDecompressor(CompressionCodecName codec) {
    return codec == CompressionCodecName.BROTLI ? new Brotli() : super.createDecompressor(codec);
  }

  private static final class Brotli extends BytesDecompressor {
    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      // A version 2 page of nulls may have no compressed bytes at all.
      if (size == 0) {
        return BytesInput.empty();
      }
      try (InputStream in = new BrotliInputStream(page.toInputStream())) {
        byte[] bytes = in.readNBytes(size);
        if (bytes.length < size || in.read() >= 0) {
          throw new IOException("a Brotli page has another size than its header says");
        }
        return BytesInput.from(bytes);
      }
    }

    @Override
    public void decompress(ByteBuffer input, int compressedSize, ByteBuffer output, int size)
        throws IOException {
      BytesInput page = BytesInput.from(input.slice(input.position(), compressedSize));
      output.put(decompress(page, size).toByteArray());
      input.position(input.position() + compressedSize);
    }

    @Override
    public void release() {}
  }
}
