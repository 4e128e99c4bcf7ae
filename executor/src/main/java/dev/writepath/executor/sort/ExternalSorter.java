package dev.writepath.executor.sort;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.job.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes rows in any order and gives them back as one sorted run.
 *
 * <p>Sorted blocks may fill three quarters of the memory budget. The rest is for the block being
 * filled or, later, for one batch of each spill being merged; either gets an eighth, because
 * vectors grow by doubling.
 */
final class ExternalSorter implements Closeable {
  /** A column of such a block stays in the processor's cache while its rows are gathered. */
  private static final long LARGEST_BLOCK_BYTES = 4 << 20;

  /** How many spills are open at once. */
  private static final int WIDEST_MERGE = 64;

  private final StructType schema;
  private final RowOrder order;
  private final TaskContext context;
  private final long workingBytes;
  private final long blockLimit;
  private final long sortedLimit;

  // Spills, then sorted blocks, then the unsorted block: the order of the input, which ties keep.
  private List<SpilledRun> spills = new ArrayList<>();
  private final List<Run> sortedBlocks = new ArrayList<>();
  private ColumnBatch block;

  private long sortedBytes;
  private final List<SpilledRun> everySpill = new ArrayList<>();

  ExternalSorter(StructType schema, List<Integer> keyColumns, TaskContext context) {
    this.schema = schema;
    this.order = new RowOrder(schema, keyColumns);
    this.context = context;
    this.workingBytes = context.memoryBudget() / 8;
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
  Run sorted() throws IOException {
    sortBlock();
    block = new ColumnBatch(schema);
    while (mergeableSpills(0) < spills.size()) {
      mergeNeighbouringSpills();
    }
    List<Run> runs = new ArrayList<>(spills);
    runs.addAll(sortedBlocks);
    sortedBlocks.clear();
    return new MergedRun(runs, schema, order, Math.min(ColumnBatch.TARGET_BYTES, workingBytes));
  }

  @Override
  public void close() throws IOException {
    sortedBlocks.clear();
    for (SpilledRun spill : everySpill) {
      spill.close();
    }
  }

  private void sortBlock() throws IOException {
    if (block.size() == 0) {
      return;
    }
    if (sortedBytes + block.bytesUsed() > sortedLimit && !sortedBlocks.isEmpty()) {
      spills.add(spill(sortedBlocks));
      sortedBlocks.clear();
      sortedBytes = 0;
    }
    sortedBlocks.add(Run.of(order.sort(block)));
    sortedBytes += block.bytesUsed();
    block.clear();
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

  private SpilledRun spill(List<? extends Run> runs) throws IOException {
    SpilledRun spill =
        new SpilledRun(Files.createTempFile(context.scratchFolder(), "sort-", ".run"), schema);
    everySpill.add(spill);
    long batchBytes = Math.min(ColumnBatch.TARGET_BYTES, workingBytes / WIDEST_MERGE);
    spill.fill(new MergedRun(runs, schema, order, batchBytes), context);
    return spill;
  }
}
