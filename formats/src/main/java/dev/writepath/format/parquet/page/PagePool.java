package dev.writepath.format.parquet.page;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * Passes the arrays of pages on to later ones, of one job as it writes or of one file as it is
 * read. Thread-safe.
 *
 * <p>A page lives about as long as its row group, which is long enough for a collector to move it
 * to the old generation. Left to die there, pages would grow the heap with the length of the job.
 */
public final class PagePool implements ByteBufferAllocator {
  /** Lengths between two powers of two. With more, less is wasted and less is found again. */
  private static final int LENGTHS_PER_DOUBLING = 8;

  private final long maxFreeBytes;
  private final Map<Integer, Deque<byte[]>> freeByLength = new HashMap<>();
  private long freeBytes;

  public PagePool(long maxFreeBytes) {
    this.maxFreeBytes = maxFreeBytes;
  }

  /** A buffer of exactly {@code size} bytes, which may hold anything. */
  @Override
  public ByteBuffer allocate(int size) {
    int length = size > maxFreeBytes ? size : roundedUp(size);
    byte[] array = takeFree(length);
    return ByteBuffer.wrap(array == null ? new byte[length] : array, 0, size).slice();
  }

  @Override
  @SuppressWarnings("ByteBufferBackingArray") // It is one of ours.
  public synchronized void release(ByteBuffer buffer) {
    byte[] array = buffer.array();
    if (freeBytes + array.length <= maxFreeBytes) {
      freeByLength.computeIfAbsent(array.length, length -> new ArrayDeque<>()).push(array);
      freeBytes += array.length;
    }
  }

  @Override
  public boolean isDirect() {
    return false;
  }

  private synchronized byte @Nullable [] takeFree(int length) {
    Deque<byte[]> free = freeByLength.get(length);
    if (free == null || free.isEmpty()) {
      return null;
    }
    freeBytes -= length;
    return free.pop();
  }

  private static int roundedUp(int size) {
    int step = Math.max(1, Integer.highestOneBit(size) / LENGTHS_PER_DOUBLING);
    // The longest arrays have no multiple of their step above them.
    return Math.max(size, (size + step - 1) & -step);
  }
}
