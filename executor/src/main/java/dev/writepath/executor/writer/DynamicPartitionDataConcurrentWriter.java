package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.executor.sort.RowOrder;
import dev.writepath.format.BatchReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Takes rows unsorted and keeps a file open for each partition and bucket. That saves the sort of
 * {@link DynamicPartitionDataSingleWriter}, and costs the buffers of every open file.
 *
 * <p>Once the number of open files reaches its limit, the remaining rows are sorted. They go to the
 * files that are already open, or to one further file at a time.
 */
public final class DynamicPartitionDataConcurrentWriter extends BaseDynamicPartitionDataWriter {
  /** Neighbouring rows of the grouped batch that have one key. */
  private record Group(int from, int to) {}

  private record Route(Group group, RollingFile file) {}

  private final int maxWriters;
  private final UnaryOperator<BatchReader> sort;
  private final RowOrder order;
  private final ColumnBatch grouped;

  /** The rows that came after the limit was reached, in the batch that reached it. */
  private final ColumnBatch unwritten;

  private boolean reachedLimit;

  /** A writer that falls back on {@code sort}, which puts rows in the job's required order. */
  public DynamicPartitionDataConcurrentWriter(
      WriteJobDescription description,
      WriteAttempt attempt,
      int maxWriters,
      UnaryOperator<BatchReader> sort) {
    super(description, attempt);
    this.maxWriters = maxWriters;
    this.sort = sort;
    this.order = new RowOrder(description.rowSchema(), description.keyColumns());
    this.grouped = new ColumnBatch(description.rowSchema());
    this.unwritten = new ColumnBatch(description.rowSchema());
  }

  @Override
  public void writeAll(BatchReader rows) throws IOException {
    while (!reachedLimit) {
      ColumnBatch batch = rows.next();
      if (batch == null) {
        return;
      }
      write(batch);
    }
    try (BatchReader sorted = sort.apply(new RemainingRows(unwritten, rows))) {
      super.writeAll(sorted);
    }
  }

  @Override
  void writeBatch(ColumnBatch batch) throws IOException {
    if (reachedLimit) {
      writeSorted(batch);
    } else {
      writeUnsorted(batch);
    }
  }

  /** Groups the batch by key, so that each file gets one call for it and not one for each row. */
  private void writeUnsorted(ColumnBatch batch) throws IOException {
    int[] inputRows = order.sort(batch);
    grouped.clear();
    grouped.appendRows(batch, inputRows);

    int end = batch.size();
    List<Route> routes = new ArrayList<>();
    for (Group group : groupsInOrderOfArrival(inputRows)) {
      routes.add(new Route(group, fileFor(grouped, group.from())));
      if (openFiles() >= maxWriters) {
        reachedLimit = true;
        end = inputRows[group.from()] + 1;
        break;
      }
    }

    ColumnBatch data = grouped.select(description.dataColumns());
    for (Route route : routes) {
      route.file().write(data, route.group().from(), placeOf(end, route.group(), inputRows));
    }
    unwritten.appendRange(batch, end, batch.size());
  }

  private List<Group> groupsInOrderOfArrival(int[] inputRows) {
    KeyChanges changes = new KeyChanges(grouped, description.keyColumns());
    List<Group> groups = new ArrayList<>();
    int from = 0;
    while (from < grouped.size()) {
      int to = changes.nextAfter(from);
      groups.add(new Group(from, to));
      from = to;
    }
    groups.sort(Comparator.comparingInt(group -> inputRows[group.from()]));
    return groups;
  }

  /** The group's first row at or after {@code inputRow}. The sort is stable, so its rows ascend. */
  private static int placeOf(int inputRow, Group group, int[] inputRows) {
    int found = Arrays.binarySearch(inputRows, group.from(), group.to(), inputRow);
    return found >= 0 ? found : -found - 1;
  }
}
