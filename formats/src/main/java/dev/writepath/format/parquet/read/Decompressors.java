package dev.writepath.format.parquet.read;

import dev.writepath.format.parquet.page.PagePool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/**
 * parquet-java's codecs, with two replaced: Brotli, for which it wants a native Hadoop codec, and
 * Snappy, which it copies through streams and direct buffers.
 */
@SuppressWarnings("deprecation") // CodecFactory's methods still return its deprecated classes.
final class Decompressors extends CodecFactory {
  private final PagePool pool;

  /** The pool's arrays that hold pages. */
  private final Set<byte[]> lent = Collections.newSetFromMap(new IdentityHashMap<>());

  Decompressors(Configuration conf, PagePool pool) {
    super(conf, /* pageSize= */ 0);
    this.pool = pool;
  }

  /** Takes back the memory of any page that is read no more. */
  @SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap.
  void recycle(ByteBuffer page) {
    if (lent.remove(page.array())) {
      pool.release(page);
    }
  }

  /** Leaves a page to the garbage collector. */
  @SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap.
  void forget(ByteBuffer page) {
    lent.remove(page.array());
  }

  @Override
  protected BytesDecompressor createDecompressor(CompressionCodecName codec) {
    return switch (codec) {
      case BROTLI -> new WholePages(Decompressors::brotli);
      case SNAPPY -> new WholePages(this::snappy);
      default -> super.createDecompressor(codec);
    };
  }

  private static BytesInput brotli(BytesInput page, int size) throws IOException {
    try (InputStream in = new BrotliInputStream(page.toInputStream())) {
      byte[] bytes = in.readNBytes(size);
      if (bytes.length < size || in.read() >= 0) {
        throw otherSize();
      }
      return BytesInput.from(bytes);
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap.
  private BytesInput snappy(BytesInput page, int size) throws IOException {
    ByteBuffer input = page.toByteBuffer(HeapByteBufferAllocator.getInstance(), copy -> {});
    int from = input.arrayOffset() + input.position();
    // The native code trusts the array to be as long as the compressed bytes say.
    if (Snappy.uncompressedLength(input.array(), from, input.remaining()) != size) {
      throw otherSize();
    }
    byte[] bytes = pool.allocate(size).array();
    lent.add(bytes);
    Snappy.uncompress(input.array(), from, input.remaining(), bytes, 0);
    return BytesInput.from(bytes, 0, size);
  }

  private static IOException otherSize() {
    return new IOException("a page has another size than its header says");
  }

  @FunctionalInterface
  private interface PageCodec {
    BytesInput decompress(BytesInput page, int size) throws IOException;
  }

  private static final class WholePages extends BytesDecompressor {
    private final PageCodec codec;

    WholePages(PageCodec codec) {
      this.codec = codec;
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      // A version 2 page of nulls may have no compressed bytes at all.
      return size == 0 ? BytesInput.empty() : codec.decompress(page, size);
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
