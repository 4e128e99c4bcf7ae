package dev.writepath.executor.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.FixedVector;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  private static final int BATCHES = 400;

  private final FakeTaskContext context = new FakeTaskContext(0, Path.of("unused"));
  private final Numbers numbers = new Numbers();

  @Test
  void givesEveryRowInOrderAsSlotsComeAndGo() throws IOException {
    Random random = new Random(1);
    context.memoryBudget = 64 << 10;
    long expected = 0;
    try (BatchReader rows = new ReadAhead(numbers, context)) {
      for (ColumnBatch batch = rows.next(); batch != null; batch = rows.next()) {
        context.hasIdleSlot = random.nextInt(4) > 0;
        for (int row = 0; row < batch.size(); row++) {
          assertThat(((FixedVector) batch.column(0)).getLong(row)).isEqualTo(expected++);
        }
      }
    }

    assertThat(expected).isEqualTo(numbers.next);
    assertThat(numbers.batches).isEqualTo(BATCHES);
    assertThat(numbers.threads).hasSize(2);
  }

  @Test
  void staysOnItsThreadWhileAllSlotsAreBusy() throws IOException {
    try (BatchReader rows = new ReadAhead(numbers, context)) {
      assertThat(rows.drain()).isEqualTo(numbers.next);
    }

    assertThat(numbers.threads).containsExactly(Thread.currentThread());
  }

  @Test
  void passesOnAFailureAndClosesTheReader() throws IOException {
    context.hasIdleSlot = true;
    numbers.failAt = 200;
    try (BatchReader rows = new ReadAhead(numbers, context)) {
      assertThatThrownBy(rows::drain).isInstanceOf(EOFException.class);
    }

    assertThat(numbers.isClosed).isTrue();
  }

  /** Counts up in one reused batch, which now and then is too large to copy. */
  private static final class Numbers implements BatchReader {
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    final ColumnBatch batch = new ColumnBatch(StructType.parse("n BIGINT"));
    int failAt = -1;
    int batches;
    long next;
    boolean isClosed;

    @Override
    public ColumnBatch next() throws IOException {
      threads.add(Thread.currentThread());
      if (batches == failAt) {
        throw new EOFException();
      }
      if (batches == BATCHES) {
        return null;
      }
      batch.clear();
      for (int rows = ++batches % 23 == 0 ? 1000 : 50; rows > 0; rows--) {
        ((FixedVector) batch.column(0)).appendLong(next++);
        batch.endRow();
      }
      return batch;
    }

    @Override
    public long bytesRead() {
      return next;
    }

    @Override
    public void close() {
      isClosed = true;
    }
  }
}
