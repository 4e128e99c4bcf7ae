package dev.writepath.executor.sort;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Passes the memory of one sort on to the next sort of the same job. Thread-safe.
 *
 * <p>Sorted blocks live as long as their task, which is the worst lifetime for a garbage collector:
 * it copies them, and then they die. A block is made only when none is free, so the pool holds no
 * more blocks than the job's attempts once held together.
 */
public final class BlockPool {
  private final StructType schema;
  private final Queue<ColumnBatch> free = new ConcurrentLinkedQueue<>();

  public BlockPool(StructType schema) {
    this.schema = schema;
  }

  StructType schema() {
    return schema;
  }

  /** An empty block. */
  ColumnBatch take() {
    ColumnBatch block = free.poll();
    return block == null ? new ColumnBatch(schema) : block;
  }

  /**
   * Drops a block with much unused room. Otherwise reuse would grow every column to its maximum.
   */
  void giveBack(ColumnBatch block) {
    if (block.bytesReserved() <= block.bytesUsed() + block.bytesUsed() / 4) {
      block.clear();
      free.add(block);
    }
  }
}
