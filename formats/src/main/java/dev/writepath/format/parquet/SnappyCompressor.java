package dev.writepath.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Snappy from array to array, where parquet-java copies through streams and direct buffers. */
final class SnappyCompressor implements BytesInputCompressor {
  private final ByteBufferAllocator allocator;
  private ByteBuffer output;

  /** Takes its working memory from {@code allocator}, whose buffers are on the heap. */
  SnappyCompressor(ByteBufferAllocator allocator) {
    this.allocator = allocator;
    output = allocator.allocate(0);
  }

  /** Returns a view that is valid until the next call. */
  @Override
  @SuppressWarnings("ByteBufferBackingArray") // Buffers from a heap allocator always have an array.
  public BytesInput compress(BytesInput bytes) throws IOException {
    ByteBuffer input = bytes.toByteBuffer(HeapByteBufferAllocator.getInstance(), copy -> {});
    int needed = Snappy.maxCompressedLength(input.remaining());
    if (output.capacity() < needed) {
      // A little to spare, since the pages of a column differ only a little.
      replaceOutput(needed + needed / 8);
    }
    int from = input.arrayOffset() + input.position();
    int to = output.arrayOffset();
    int length = Snappy.compress(input.array(), from, input.remaining(), output.array(), to);
    return BytesInput.from(output.array(), to, length);
  }

  @Override
  public CompressionCodecName getCodecName() {
    return CompressionCodecName.SNAPPY;
  }

  @Override
  public void release() {
    replaceOutput(0);
  }

  private void replaceOutput(int size) {
    ByteBuffer old = output;
    output = allocator.allocate(size);
    allocator.release(old);
  }
}
