package dev.writepath.executor.sort;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.job.Failures;
import dev.writepath.job.TaskContext;
import dev.writepath.job.TempFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes rows in any order and gives them back as one sorted run.
 *
 * <p>Most of the memory budget is for sorted blocks. The rest, {@code workingBytes}, holds the
 * block being filled or, later, one batch of each spill being merged. Twice that much is reserved,
 * because vectors grow by doubling.
 */
final class ExternalSorter implements Closeable {
  /** A column of such a block stays in the processor's cache while its rows are gathered. */
  private static final long LARGEST_BLOCK_BYTES = 2 << 20;

  private static final long LARGEST_WORKING_BYTES = 8 << 20;

  /** How many spills are open at once. */
  private static final int WIDEST_MERGE = 64;

  private final BlockPool pool;
  private final StructType schema;
  private final RowOrder order;
  private final TaskContext context;
  private final long workingBytes;
  private final long blockLimit;
  private final long sortedLimit;

  // Input order is spills, then sorted blocks, then the unsorted block. Equal rows keep it.
  private List<SpilledRun> spills = new ArrayList<>();
  private final List<ColumnBatch> sortedBlocks = new ArrayList<>();
  private ColumnBatch block;

  private long sortedBytes;
  private final List<SpilledRun> everySpill = new ArrayList<>();

  ExternalSorter(BlockPool pool, List<Integer> keyColumns, TaskContext context) {
    this.pool = pool;
    this.schema = pool.schema();
    this.order = new RowOrder(schema, keyColumns);
    this.context = context;
    this.workingBytes = Math.min(LARGEST_WORKING_BYTES, context.memoryBudget() / 8);
    this.blockLimit = Math.min(LARGEST_BLOCK_BYTES, workingBytes);
    this.sortedLimit = context.memoryBudget() - 2 * workingBytes;
    this.block = new ColumnBatch(schema);
  }

  void add(ColumnBatch batch) throws IOException {
    block.appendRange(batch, 0, batch.size());
    if (block.bytesUsed() + (long) block.size() * ValueGroups.BYTES_PER_ROW >= blockLimit) {
      sortBlock();
    }
  }

  /** All the rows that were added. No more may be added afterwards. */
  SortedRun sorted() throws IOException {
    sortBlock();
    block = new ColumnBatch(schema);
    while (mergeableSpills(0) < spills.size()) {
      mergeNeighbouringSpills();
    }
    List<SortedRun> runs = new ArrayList<>(spills);
    sortedBlocks.forEach(sorted -> runs.add(SortedRun.of(sorted)));
    return new MergedRun(runs, schema, order, Math.min(ColumnBatch.TARGET_BYTES, workingBytes));
  }

  @Override
  public void close() throws IOException {
    release(sortedBlocks);
    for (SpilledRun spill : everySpill) {
      spill.close();
    }
  }

  private void sortBlock() throws IOException {
    if (block.size() == 0) {
      return;
    }
    ColumnBatch sorted = pool.take();
    sorted.appendRows(block, order.sort(block));
    block.clear();
    sortedBlocks.add(sorted);
    sortedBytes += sorted.bytesReserved();
    if (sortedBytes > sortedLimit) {
      spillOldestBlocks();
    }
  }

  /** Frees only a quarter, so that a task just over its budget does not pay for spilling it all. */
  private void spillOldestBlocks() throws IOException {
    int count = 0;
    while (sortedBytes > sortedLimit - sortedLimit / 4) {
      sortedBytes -= sortedBlocks.get(count++).bytesReserved();
    }
    List<ColumnBatch> oldest = sortedBlocks.subList(0, count);
    spills.add(spill(oldest.stream().map(SortedRun::of).toList()));
    release(oldest);
  }

  private void release(List<ColumnBatch> blocks) {
    blocks.forEach(pool::giveBack);
    blocks.clear();
  }

  /** One pass over the spills, which leaves at most half as many, rounded up. */
  private void mergeNeighbouringSpills() throws IOException {
    List<SpilledRun> longer = new ArrayList<>();
    int from = 0;
    while (from < spills.size()) {
      int count = mergeableSpills(from);
      longer.add(count == 1 ? spills.get(from) : spill(spills.subList(from, from + count)));
      from += count;
    }
    spills = longer;
  }

  /** How many spills, starting at {@code from}, can be read together. Any two can. */
  private int mergeableSpills(int from) {
    int count = 0;
    long bytes = 0;
    while (from + count < spills.size() && count < WIDEST_MERGE) {
      bytes += spills.get(from + count).largestBatchBytes();
      if (count >= 2 && bytes > workingBytes) {
        break;
      }
      count++;
    }
    return count;
  }

  private SpilledRun spill(List<? extends SortedRun> runs) throws IOException {
    Path folder = context.scratchFolder();
    try {
      SpilledRun spill = new SpilledRun(Files.createTempFile(folder, "sort-", ".run"), schema);
      everySpill.add(spill);
      long batchBytes = Math.min(ColumnBatch.TARGET_BYTES, workingBytes / WIDEST_MERGE);
      spill.fill(new MergedRun(runs, schema, order, batchBytes), context);
      return spill;
    } catch (IOException e) {
      if (Failures.isKill(context)) {
        throw e;
      }
      throw TempFolder.cannotSpill(folder, e);
    }
  }
}
